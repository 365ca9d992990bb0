/// A type that `@SmartModel` or `@SmartUnion` has been applied to. The macro adds the conformance; name it only to
/// constrain generic code.
public protocol SmartDeclaredModel: _SmartModelKind {
    /// Describes the type's own fields, or its cases. The macro writes it.
    static func _smartTable() -> _SmartTable
}

/// A declared struct or enum, which is read and written with no coder in between. Not for direct use.
public protocol _SmartDirect: SmartDeclaredModel {
    /// Reads each field in the order of the table.
    init(_smart reader: borrowing _SmartReader) throws
    /// Writes each field in the order of the table.
    func _smartWrite(to writer: _SmartWriter) throws

    /// Whether the type has an `init(from:)` or an `encode(to:)` of its own, which then has to be called.
    static var _smartIsCodedByHand: Bool { get }
    /// Makes a model at an address.
    static func _smartMake(by reader: borrowing _SmartReader, at slot: UnsafeMutableRawPointer) throws
    /// Moves models into a new array at an address.
    static func _smartMove(_ count: Int, from start: UnsafeMutableRawPointer, toListAt slot: UnsafeMutableRawPointer)
}

extension _SmartDirect {
    /// False.
    public static var _smartIsCodedByHand: Bool { false }
}

// These are compiled with each model, where its size is known. Generic code would copy it, and look its types up.
extension _SmartDirect {
    /// Makes a model at an address.
    @inlinable public static func _smartMake(by reader: borrowing _SmartReader, at slot: UnsafeMutableRawPointer) throws
    {
        slot.assumingMemoryBound(to: Self.self).initialize(to: try Self(_smart: reader))
    }

    /// Moves models into a new array at an address.
    @inlinable public static func _smartMove(
        _ count: Int, from start: UnsafeMutableRawPointer, toListAt slot: UnsafeMutableRawPointer
    ) {
        moveValues((start, count), as: Self.self, toListAt: slot)
    }
}

/// The key under which a macro's code hands a wrapper to a keyed container. Not for direct use.
public struct _SmartKey: CodingKey {
    /// The key's text.
    public let stringValue: String
    /// Always nil.
    public var intValue: Int? { nil }

    /// Makes the key with this text.
    public init(stringValue: String) { self.stringValue = stringValue }

    /// Always fails: an object has no numbered keys.
    public init?(intValue: Int) { nil }
}

/// What a call of a hook gives if the model has no such hook. Not for direct use.
public struct _SmartNoHook {}

// A model's own function wins over these two, so the type of a call's result tells the table whether there is one.
extension SmartDeclaredModel {
    /// Declare `mutating func didFinishMapping()`, without `mutating` in a class, to adjust a model after decoding.
    @_disfavoredOverload @discardableResult
    public func didFinishMapping(_: _SmartNoHook? = nil) -> _SmartNoHook { _SmartNoHook() }

    /// Declare `func validate() throws` to refuse a model after decoding.
    @_disfavoredOverload @discardableResult
    public func validate(_: _SmartNoHook? = nil) throws -> _SmartNoHook { _SmartNoHook() }
}
