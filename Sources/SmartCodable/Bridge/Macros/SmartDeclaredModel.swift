/// A type that `@SmartModel` has been applied to. The macro adds the conformance; name it only to constrain generic code.
public protocol SmartDeclaredModel: _SmartModelKind {
    /// Describes the type's own fields. The macro writes it.
    static func _smartTable() -> _SmartTable
}

/// A struct that `@SmartModel` has been applied to, which is read and written with no coder in between. Not for direct use.
public protocol _SmartStruct: SmartDeclaredModel {
    /// Reads each field in the order of the table.
    init(_smart reader: _SmartReader) throws
    /// Writes each field in the order of the table.
    func _smartWrite(to writer: _SmartWriter) throws
}

extension _SmartStruct where Self: Decodable {
    /// Reads the model with its declared keys and initial values, under any decoder.
    public init(from decoder: any Decoder) throws { try self.init(_smart: _SmartReader(decoder, fieldsOf: Self.self)) }
}

extension _SmartStruct where Self: Encodable {
    /// Writes the model with its declared keys, under any encoder.
    public func encode(to encoder: any Encoder) throws {
        try _smartWrite(to: _SmartWriter(encoder, fieldsOf: Self.self))
    }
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
