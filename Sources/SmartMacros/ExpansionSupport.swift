import SmartCodable

// What the macros' code needs so that it compiles, or fails to with a useful message. None of it is for direct use.

extension _SmartReader {
    /// The error for a model that cannot be read from a reader, such as one that is only `Encodable`.
    public func refusal(of type: Any.Type) -> any Error {
        DecodingError.typeMismatch(type, .init(codingPath: [], debugDescription: "\(type) is not Decodable."))
    }
}

// The compiler crashes on a subclass if its parent lacks a conformance that the macro's declaration lists. So a class
// conforms as well, with these two functions, which the engine calls only on a struct or an enum.
extension _SmartDirect where Self: AnyObject {
    /// Throws, since a class is read by `init(from:)`.
    public init(_smart reader: borrowing _SmartReader) throws { throw reader.refusal(of: Self.self) }

    /// Throws, since a class is written by `encode(to:)`.
    public func _smartWrite(to writer: _SmartWriter) throws {
        throw EncodingError.invalidValue(self, .init(codingPath: [], debugDescription: "\(Self.self) is no struct."))
    }
}

/// The `CodingKeys` of a model that has none.
public enum _SmartNoKeys {}

extension SmartDeclaredModel {
    /// Gives way to the model's own keys, which lets the expansion notice those in an extension.
    public typealias CodingKeys = _SmartNoKeys
}

extension _SmartFields {
    /// Accepts a model that has no keys of its own.
    @inlinable public func refuseUnseen(_ keys: _SmartNoKeys.Type) {}

    /// Stops the build of a model whose keys would be ignored.
    @available(
        *, unavailable, message: "@SmartModel cannot see CodingKeys in an extension; move them into the type's body"
    )
    public func refuseUnseen(_ keys: (some CodingKey).Type) {}
}

extension _SmartHookResult {
    /// Accepts a `validate()` that returns nothing.
    @inlinable public func check() where Validated == Void {}

    /// Accepts a model without `validate()`.
    @inlinable public func check() where Validated == _SmartNoHook {}

    /// Stops the build of a model whose verdict would be ignored.
    @available(
        *, unavailable, message: "a result of 'validate()' is ignored; declare 'func validate() throws', and throw"
    )
    public func check() {}
}
