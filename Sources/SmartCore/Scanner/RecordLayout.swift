/// The commonest types, which go between the text and their place in memory with no call of generic code.
package enum PlainType: UInt8, BitwiseCopyable {
    case none, string, int, double, bool, optionalString, optionalInt, optionalDouble, optionalBool

    package init(_ type: Any.Type) {
        let types: [Any.Type] = [
            String.self, Int.self, Double.self, Bool.self, String?.self, Int?.self, Double?.self, Bool?.self,
        ]
        self = types.firstIndex { $0 == type }.flatMap { PlainType(rawValue: UInt8($0 + 1)) } ?? .none
    }
}

/// The members that a reader expects of an object, and where it wants their values.
package struct RecordLayout: ~Copyable {
    package struct Slot: BitwiseCopyable {
        /// The first sixteen bytes of the key with its quotes, and which bits of those words belong to it. No text
        /// matches a slot as it starts.
        var head: (bits: UInt64, mask: UInt64) = (1, 0)
        var tail: (bits: UInt64, mask: UInt64) = (0, 0)
        /// Where `text` has the key with its quotes.
        var start: Int32 = 0
        var length: Int32 = 0
        /// The next field that has a key.
        var next: Int32 = 0
        package var type: PlainType = .none
        /// Where the value goes, from the start of a record's values.
        package var offset: Int = 0
    }

    /// One for each field, and one more after them.
    package private(set) var slots: RawBuffer<Slot> = RawBuffer()
    package private(set) var index: KeyIndex
    private(set) var text: RawBuffer<UInt8> = RawBuffer()
    private(set) var first: Int
    /// Whether members that no slot expects are indexed. Otherwise they are only checked.
    package let keepsOthers: Bool

    /// The keys are distinct and plain. A field without a key takes no member.
    package init(_ fields: [(key: String?, type: PlainType, offset: Int)], keepsOthers: Bool) {
        index = KeyIndex(capacity: fields.count)
        (first, self.keepsOthers) = (fields.count, keepsOthers)
        for _ in 0...fields.count { slots.append(Slot()) }
        for (position, field) in fields.enumerated().reversed() {
            guard let key = field.key, index.insert(key, for: position) else { continue }
            let quoted: [UInt8] = Array("\"\(key)\"".utf8)
            func word(from start: Int) -> (bits: UInt64, mask: UInt64) {
                quoted.dropFirst(start).prefix(8).reversed().reduce((0, 0)) {
                    ($0.0 << 8 | UInt64($1), $0.1 << 8 | 0xFF)
                }
            }
            slots[unchecked: position] = Slot(
                head: word(from: 0), tail: word(from: 8), start: Int32(text.count), length: Int32(quoted.count),
                next: Int32(first), type: field.type, offset: field.offset)
            quoted.withUnsafeBufferPointer { text.append(contentsOf: $0) }
            first = position
        }
    }

    /// Whether a key has only one spelling without escapes, so that its bytes can be compared.
    package static func isPlain(_ key: String) -> Bool {
        key.utf8.allSatisfy { $0.isASCII && $0 >= .space && $0 != .quote && $0 != .backslash }
    }
}

/// One object while it is being read by a layout.
package struct Record: BitwiseCopyable {
    package enum State: UInt8, BitwiseCopyable {
        case absent
        /// The field's value lies in its place, and belongs to the record until somebody takes it.
        case ready
        // In these two the member has been indexed.
        case null, other
    }

    package let values: UnsafeMutableRawPointer
    /// One for each field. They start as `absent`.
    package let states: UnsafeMutablePointer<State>
    /// From here on the scanner's entries are the keys and values of the members that have no place in `values`.
    package let firstEntry: Int
    package internal(set) var otherCount: Int = 0
    /// A key had an escape, or more than ASCII. It might be any field's, so all members from there on are indexed.
    package internal(set) var hasIrregularKeys: Bool = false
    var key: Entry = Entry(.string)
    var expected: Int
    var isAtStart: Bool = true
}
