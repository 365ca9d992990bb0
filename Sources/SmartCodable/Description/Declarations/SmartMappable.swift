import Foundation

/// What every kind of model and union has: `deserialize`, `toJSONString` and their kin. Not for direct use.
@_marker public protocol _SmartModelKind {}

extension Array: _SmartModelKind where Element: _SmartModelKind {}

/// What ``SmartDecodable`` and ``SmartEncodable`` share. Adopt one of those, or ``SmartCodableX`` for both.
///
/// In a class, declare a hook in the base class (as `class func`, for the static ones) if subclasses override it.
public protocol SmartMappable: _SmartModelKind {
    /// An instance with the declared values, which stand in for whatever the JSON lacks.
    ///
    /// Without `@SmartModel`, it is called once for each instance that needs an initial value. When every key is
    /// present and usable it is not called, unless the model has `@SmartKey`, `@SmartDate`, `@SmartHexColor` or
    /// `@SmartIgnored`.
    init()

    /// Called once after the model was decoded, children before their parents.
    mutating func didFinishMapping()

    /// The JSON keys of properties that are not sent under their own names. Asked at most once per call.
    static func mappingForKey() -> [SmartKeyTransformer]?

    /// The transformers of properties that need one. Asked at most once per call.
    static func mappingForValue() -> [SmartValueTransformer]?

    /// The style of this model's own keys, in place of the call's key strategy.
    static func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy?

    // Swift would not take a function whose result lacks the `?` for one of the three above, and say nothing.

    /// The keys of properties, for a model that leaves the `?` out of the result.
    @_disfavoredOverload static func mappingForKey() -> [SmartKeyTransformer]
    /// The transformers of properties, for a model that leaves the `?` out of the result.
    @_disfavoredOverload static func mappingForValue() -> [SmartValueTransformer]
    /// The style of the keys, for a model that leaves the `?` out of the result.
    @_disfavoredOverload static func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy
}

extension SmartMappable {
    /// Does nothing.
    public mutating func didFinishMapping() {}
    /// No mapping.
    public static func mappingForKey() -> [SmartKeyTransformer]? { nil }
    /// No transformer.
    public static func mappingForValue() -> [SmartValueTransformer]? { nil }
    /// No style of its own.
    public static func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { nil }
    /// No mapping.
    @_disfavoredOverload public static func mappingForKey() -> [SmartKeyTransformer] { [] }
    /// No transformer.
    @_disfavoredOverload public static func mappingForValue() -> [SmartValueTransformer] { [] }
    /// No style of its own.
    @_disfavoredOverload
    public static func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy { .useDefaultKeys }
}

/// A model that is read with tolerance: a value is converted if it safely can be, and otherwise the property keeps the
/// value that the model declares for it.
public protocol SmartDecodable: Decodable, SmartMappable {}

/// A model that is written as JSON, with its keys in the order of their declaration.
public protocol SmartEncodable: Encodable, SmartMappable {}

/// A model that is both read from and written to JSON.
public typealias SmartCodableX = SmartDecodable & SmartEncodable

/// Another name for ``SmartCodableX``.
public typealias SmartCodable = SmartCodableX

extension Array: SmartMappable where Element: SmartMappable {}
