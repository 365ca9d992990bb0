/// A colour that is sent as 3, 4, 6 or 8 hexadecimal digits, after an optional `#` or `0x`.
@propertyWrapper
public struct SmartHexColor: PropertyWrapperable, SmartPropertyCoding, Encodable, Hashable, Sendable {
    /// How a colour is written. Digits are in upper case.
    public enum HexFormat: Sendable, Hashable {
        /// One digit each for red, green and blue.
        case rgb(Prefix)
        /// Two digits each for red, green and blue.
        case rrggbb(Prefix)
        /// One digit each for red, green, blue and alpha.
        case rgba(Prefix)
        /// Two digits each for red, green, blue and alpha.
        case rrggbbaa(Prefix)

        /// What stands before the digits.
        public enum Prefix: Sendable, Hashable {
            /// `#`.
            case hash
            /// `0x`.
            case zeroX
            /// Nothing.
            case none
        }
    }

    private var format: HexFormat?

    /// The property's value.
    public var wrappedValue: ColorObject?

    /// A wrapper around a value.
    public init(wrappedValue: ColorObject?) { self.wrappedValue = wrappedValue }
    /// A colour that is written in `encodeHexFormat`; by default as six digits with no prefix, or eight with its alpha.
    public init(wrappedValue: ColorObject?, encodeHexFormat: HexFormat? = nil) {
        self.wrappedValue = wrappedValue
        self.format = encodeHexFormat
    }

    /// A colour that starts as nil and is written in `encodeHexFormat`.
    public init(encodeHexFormat: HexFormat?) { self.init(wrappedValue: nil, encodeHexFormat: encodeHexFormat) }

    /// The colour of a text that has as many digits as `format`; otherwise nil.
    public static func toColor(from hex: String, format: HexFormat) -> ColorObject? {
        guard let (color, digits) = SmartRGBA.parse(hex), digits == format.channels * format.width else { return nil }
        return ColorObject(rgba: color)
    }

    /// Whether two colours have the same channels.
    public static func == (left: Self, right: Self) -> Bool { left.wrappedValue?.rgba == right.wrappedValue?.rgba }
    /// Hashes the channels.
    public func hash(into hasher: inout Hasher) { hasher.combine(wrappedValue?.rgba) }
}

extension SmartHexColor: ManagedWrapper {
    package static var hasArguments: Bool { true }
    static var hasOwnForm: Bool { true }
    package static func valueCodec(in catalog: Catalog) -> Codec<ColorObject?> { OptionalCodec(ColorCodec()) }
    package var json: SmartValue? {
        wrappedValue?.rgba.map {
            .string($0.text(in: format ?? ($0.alpha == .max ? .rrggbb(.none) : .rrggbbaa(.none))))
        }
    }
}

private final class ColorCodec: Codec<ColorObject> {
    init() { super.init(traits: .scalar) }
    override func shape(at output: Output) -> Shape { .text(.hexColor) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> ColorObject {
        guard let (color, _) = SmartRGBA.parse(try cursor.convert()) else { throw ReadFailure(.invalid) }
        return ColorObject(rgba: color)
    }
}
