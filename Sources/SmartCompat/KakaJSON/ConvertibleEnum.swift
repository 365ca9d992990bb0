// swift-format-ignore-file: AlwaysUseLowerCamelCase

/// An enum that a `Convertible` model can hold. One with raw values needs no code.
public protocol ConvertibleEnum {
    /// The case for a value of type `kj_valueType`; nil if there is none.
    static func kj_convert(from value: Any) -> Self?
    /// What is written for the case.
    var kj_value: Any { get }
    /// The type that JSON is converted to before `kj_convert` sees it.
    static var kj_valueType: Any.Type { get }
}

extension ConvertibleEnum where Self: RawRepresentable {
    /// The case with this raw value.
    public static func kj_convert(from value: Any) -> Self? { (value as? RawValue).flatMap(Self.init(rawValue:)) }
    /// The raw value.
    public var kj_value: Any { rawValue }
    /// The type of the raw value.
    public static var kj_valueType: Any.Type { RawValue.self }
}
