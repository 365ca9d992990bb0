/// The commonest types, which go between the text and their place in memory with no call of generic code.
@frozen @usableFromInline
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
///
/// A machine writes the same bytes between the same two values each time, such as `,\n  "name": `. So each slot remembers
/// the *gap* that last followed its value, and which field that led to. While the text goes on like that, one comparison
/// stands for the comma, the white space, the key and the colon.
@usableFromInline
package struct RecordLayout: ~Copyable {
    @usableFromInline
    package struct Slot: BitwiseCopyable {
        var gap: Gap = Gap()
        package var type: PlainType = .none
        /// Where the value goes, from the start of a record's values.
        package var offset: Int = 0
    }

    struct Gap: BitwiseCopyable {
        /// How many bytes are compared at once, and the most that a gap can have.
        @_transparent static var lengths: (first: Int, most: Int) { (24, 64) }

        /// In place of a field: the gap ends with the object's closing brace, or leads to a member that nobody wants.
        @_transparent static var end: Int { -1 }
        @_transparent static var unwanted: Int { -2 }

        /// The bytes, with zeros after the first ones if there are no more. No text matches a gap as it starts.
        var bytes: (UInt64, UInt64, UInt64, UInt64, UInt64, UInt64, UInt64, UInt64) = (1, 0, 0, 0, 0, 0, 0, 0)
        /// Which bits of the first three words belong to the gap.
        var masks: (UInt64, UInt64, UInt64) = (0, 0, 0)
        var length: Int = 0
        /// The field whose value follows, or one of the two numbers above.
        var field: Int = Gap.end
        /// The slot for what follows a member that nobody wants. It is made when such a member first comes after this gap.
        var afterUnwanted: UnsafeMutablePointer<Slot>?
        /// Where the key starts in the gap, and how long it is.
        var key: (start: Int32, count: Int32) = (0, 0)
    }

    /// One for each field, and a last one for the start of the object.
    package private(set) var slots: RawBuffer<Slot> = RawBuffer()
    package private(set) var index: KeyIndex
    /// The keys that somebody may want although no slot takes them.
    private let wanted: WantedKeys
    private let wantsEveryKey: Bool
    /// Copies of the slots for objects at other depths, whose gaps are indented otherwise.
    private var copies: RawBuffer<UnsafeMutablePointer<Slot>?> = RawBuffer()
    var recentGaps: RecentGaps
    /// The slots that follow unwanted members.
    private var extraSlots: RawBuffer<UnsafeMutablePointer<Slot>> = RawBuffer()

    /// The keys are distinct and plain. A field without a key takes no member.
    package init(
        _ fields: [(key: String?, type: PlainType, offset: Int)], wanted: consuming WantedKeys, wantsEveryKey: Bool
    ) {
        index = KeyIndex(capacity: fields.count)
        recentGaps = RecentGaps(forFields: fields.count)
        self.wanted = wanted
        self.wantsEveryKey = wantsEveryKey
        slots.reserve(fields.count + 1)
        for (position, field) in fields.enumerated() {
            slots.append(Slot(type: field.type, offset: field.offset))
            if let key = field.key { _ = index.insert(key, for: position) }
        }
        slots.append(Slot())
        for _ in 0..<4 { copies.append(nil) }
    }

    deinit {
        for slot in extraSlots.contents { slot.deallocate() }
        for copy in copies.contents where copy != slots.base { copy?.deallocate() }
    }

    /// The slots for an object at some depth. Every fourth level has the same.
    @inline(__always)
    mutating func slots(atDepth depth: Int) -> UnsafeMutablePointer<Slot> {
        copies[unchecked: depth & 3] ?? copySlots(for: depth & 3)
    }

    @inline(never)
    private mutating func copySlots(for level: Int) -> UnsafeMutablePointer<Slot> {
        var copy: UnsafeMutablePointer<Slot> = slots.base
        if copies.contents.contains(copy) {
            copy = .allocate(capacity: slots.count)
            for (position, slot) in slots.contents.enumerated() {
                (copy + position).initialize(to: Slot(type: slot.type, offset: slot.offset))
            }
        }
        copies[unchecked: level] = copy
        return copy
    }

    /// Whether a plain key that no slot takes is like one that somebody wants.
    func wants(_ key: Bytes) -> Bool { wantsEveryKey || wanted.number(of: key) != nil }

    /// The slot that follows an unwanted member after `slot`. The text chooses how many there are, so past a bound the
    /// last is shared.
    mutating func slot(afterUnwantedAfter slot: UnsafeMutablePointer<Slot>) -> UnsafeMutablePointer<Slot> {
        let mostSlots: Int = 512
        if let known = slot.pointee.gap.afterUnwanted { return known }
        if extraSlots.count < mostSlots {
            extraSlots.append(.allocate(capacity: 1))
            extraSlots[unchecked: extraSlots.count - 1].initialize(to: Slot())
        }
        slot.pointee.gap.afterUnwanted = extraSlots[unchecked: extraSlots.count - 1]
        return extraSlots[unchecked: extraSlots.count - 1]
    }

    /// Whether a key has only one spelling without escapes, so that its bytes can be compared.
    package static func isPlain(_ key: String) -> Bool {
        key.utf8.allSatisfy { $0.isASCII && $0 >= .space && $0 != .quote && $0 != .backslash }
    }
}

/// One object while it is being read by a layout.
@frozen @usableFromInline
package struct Record: BitwiseCopyable {
    @frozen @usableFromInline
    package enum State: UInt8, BitwiseCopyable {
        case absent
        /// The field's value lies in its place, and belongs to the record until somebody takes it.
        case ready
        // In these two the member has been indexed, unless the reader has dealt with it already.
        case null, other
    }

    @usableFromInline
    package typealias Start = (
        firstEntry: Int, slots: UnsafeMutablePointer<RecordLayout.Slot>, slot: UnsafeMutablePointer<RecordLayout.Slot>
    )

    @usableFromInline package let values: UnsafeMutableRawPointer
    /// One for each field. They start as `absent`.
    @usableFromInline package let states: UnsafeMutablePointer<State>
    /// From here on the scanner's entries are the keys and values of the members that have no place in `values`.
    @usableFromInline package let firstEntry: Int
    package internal(set) var otherCount: Int = 0
    /// A key had an escape, or more than ASCII. It might be any field's, so all members from there on are indexed.
    package internal(set) var hasIrregularKeys: Bool = false
    var key: Entry = Entry(.string)
    @usableFromInline let slots: UnsafeMutablePointer<RecordLayout.Slot>
    @usableFromInline let startSlot: UnsafeMutablePointer<RecordLayout.Slot>
    /// The slot of the last field that was found, or else that of the start.
    @usableFromInline var last: UnsafeMutablePointer<RecordLayout.Slot>

    /// It is inlined because copying a record that has just been stored stalls the processor.
    @inlinable @inline(__always)
    package init(_ start: Start, values: UnsafeMutableRawPointer, states: UnsafeMutablePointer<State>) {
        (self.values, self.states, firstEntry) = (values, states, start.firstEntry)
        (slots, startSlot, last) = (start.slots, start.slot, start.slot)
    }
}

extension JSONScanner.Text {
    /// Whether a gap stands at a position. Near the end of the text it says no.
    @_transparent
    func has(_ gap: UnsafePointer<RecordLayout.Gap>, at position: Int) -> Bool {
        guard position &+ RecordLayout.Gap.lengths.first <= end else { return false }
        let start: UnsafePointer<UInt8> = base + position
        let difference: UInt64 =
            (Word.load(start) & gap.pointee.masks.0 ^ gap.pointee.bytes.0)
            | (Word.load(start + 8) & gap.pointee.masks.1 ^ gap.pointee.bytes.1)
            | (Word.load(start + 16) & gap.pointee.masks.2 ^ gap.pointee.bytes.2)
        return difference == 0
            && (_fastPath(gap.pointee.length <= RecordLayout.Gap.lengths.first) || hasRest(of: gap, at: position))
    }

    @inline(__always)
    func hasRest(of gap: UnsafePointer<RecordLayout.Gap>, at position: Int) -> Bool {
        let (first, length): (Int, Int) = (RecordLayout.Gap.lengths.first, gap.pointee.length)
        // The bytes are the gap's first member.
        let known: UnsafePointer<UInt8> = UnsafeRawPointer(gap).assumingMemoryBound(to: UInt8.self)
        return position &+ length <= end && Word.equal(base + position + first, known + first, count: length &- first)
    }

    /// Makes a gap of some text that has been checked. False if that is too long or too near the end.
    @inline(__always)
    func learn(_ range: Range<Int>, as gap: UnsafeMutablePointer<RecordLayout.Gap>, leadingTo field: Int, key: Entry)
        -> Bool
    {
        let (first, most): (Int, Int) = RecordLayout.Gap.lengths
        guard range.count <= most, range.lowerBound &+ first <= end else { return false }
        if range.count > first {
            UnsafeMutableRawPointer(gap).copyMemory(from: base + range.lowerBound, byteCount: range.count)
        }
        @inline(__always) func word(at offset: Int) -> (bits: UInt64, mask: UInt64) {
            let mask: UInt64 = ~(UInt64.max << UInt64(truncatingIfNeeded: 8 &* max(0, range.count &- offset)))
            return (Word.load(base + range.lowerBound + offset) & mask, mask)
        }
        (gap.pointee.bytes.0, gap.pointee.masks.0) = word(at: 0)
        (gap.pointee.bytes.1, gap.pointee.masks.1) = word(at: 8)
        (gap.pointee.bytes.2, gap.pointee.masks.2) = word(at: 16)
        (gap.pointee.length, gap.pointee.field) = (range.count, field)
        gap.pointee.key = (
            Int32(truncatingIfNeeded: Int(key.place) &- range.lowerBound), Int32(truncatingIfNeeded: key.count)
        )
        return true
    }
}
