/// One value or key of a `Document`, in 12 bytes.
@frozen @usableFromInline
package struct Entry: BitwiseCopyable {
    @frozen @usableFromInline
    package enum Kind: UInt8, BitwiseCopyable, Sendable {
        case null, `false`, `true`, number, string, array, object
    }

    @frozen @usableFromInline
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
        /// An escaped string of JSON5, in which a backslash may stand before any character. It shares the bit of a number's flag.
        @inlinable package static var json5Escapes: Flags { Flags(rawValue: 32) }
        /// It stands for a value that JSON does not have, such as a date. The document's builder has the original.
        @inlinable package static var native: Flags { Flags(rawValue: 64) }
        /// A string of a growing document that its reader keeps at hand, since it is long or has not ended.
        @inlinable package static var growing: Flags { Flags(rawValue: 128) }
    }

    /// What a reader has learnt about a value. They lie in a byte that would otherwise be padding.
    @frozen @usableFromInline
    package struct Marks: OptionSet, BitwiseCopyable, Sendable {
        @usableFromInline package var rawValue: UInt8
        @inlinable package init(rawValue: UInt8) { self.rawValue = rawValue }

        /// A property took this value, or tried to.
        @inlinable package static var read: Marks { Marks(rawValue: 1) }
        /// A property knows this value's key, but had no need of it, or only passed through it.
        @inlinable package static var known: Marks { Marks(rawValue: 2) }
        /// An object in which properties were looked up.
        @inlinable package static var opened: Marks { Marks(rawValue: 4) }
        /// An object that was taken as a whole, or that failed, so that none of its members counts as unread.
        @inlinable package static var whole: Marks { Marks(rawValue: 8) }
        /// An object whose keys are data, as those of a dictionary are.
        @inlinable package static var dataKeys: Marks { Marks(rawValue: 16) }
        /// An object that a dictionary shares with a model, so that the keys which no property read are data.
        @inlinable package static var sharedKeys: Marks { Marks(rawValue: 32) }
        /// A container or string whose end has not come yet.
        @inlinable package static var unfinished: Marks { Marks(rawValue: 64) }
    }

    /// For a number or string, the offset of its text. For a container, the node after its last descendant.
    @usableFromInline var place: UInt32
    @usableFromInline var size: UInt32
    @usableFromInline package var kind: Kind
    @usableFromInline package var flags: Flags
    @usableFromInline package var marks: Marks = Marks(rawValue: 0)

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
