/// One value or key of a `Document`, in 12 bytes.
@usableFromInline
package struct Entry: BitwiseCopyable {
    @usableFromInline
    package enum Kind: UInt8, BitwiseCopyable, Sendable {
        case null, `false`, `true`, number, string, array, object
    }

    @usableFromInline
    package struct Flags: OptionSet, BitwiseCopyable, Sendable {
        @usableFromInline package var rawValue: UInt8
        @inlinable package init(rawValue: UInt8) { self.rawValue = rawValue }

        /// A string with backslashes to undo.
        @inlinable package static var escaped: Flags { Flags(rawValue: 1) }
        @inlinable package static var nonASCII: Flags { Flags(rawValue: 2) }
        /// A key that may repeat an earlier one of its object. A key without this flag does not.
        @inlinable package static var mayRepeat: Flags { Flags(rawValue: 4) }
        /// An object with an escaped or non-ASCII key: its keys have to be compared as strings, not as bytes.
        @inlinable package static var irregularKeys: Flags { Flags(rawValue: 8) }
        /// A number with a fraction or an exponent.
        @inlinable package static var notInteger: Flags { Flags(rawValue: 16) }
        /// A number outside RFC 8259: NaN, infinity or a JSON5 spelling.
        @inlinable package static var unusualNumber: Flags { Flags(rawValue: 32) }
        /// From a property list: a number that is a date in seconds since 2001, or a string that is data in Base64.
        @inlinable package static var native: Flags { Flags(rawValue: 64) }
    }

    /// For a number or string, the offset of its text. For a container, the node after its last descendant.
    @usableFromInline var place: UInt32
    @usableFromInline var size: UInt32
    @usableFromInline package var kind: Kind
    @usableFromInline package var flags: Flags

    @inlinable @inline(__always)
    init(_ kind: Kind, place: Int = 0, count: Int = 0, flags: Flags = []) {
        self.place = UInt32(truncatingIfNeeded: place)
        self.size = UInt32(truncatingIfNeeded: count)
        self.kind = kind
        self.flags = flags
    }

    /// The bytes of a number or string, the elements of an array, or the members of an object.
    @inlinable package var count: Int { Int(truncatingIfNeeded: size) }
    @inlinable package var isContainer: Bool { kind.rawValue >= Kind.array.rawValue }
}
