/// Finds the values of all of a model's fields in one walk over an object.
///
/// Keys mostly come in the order of their declaration, so each is first compared with the key after the last that was
/// found. Only if it is another is it looked up by its hash.
package struct KeyIndex: ~Copyable {
    /// A key of up to 16 bytes is told from any other by its length and its two ends.
    struct Slot: BitwiseCopyable {
        var head: UInt64 = 0
        var tail: UInt64 = 0
        /// -1 in an empty slot.
        var length: Int32 = -1
        var field: Int32 = 0
        /// Where `text` has the key.
        var start: Int32 = 0
        /// The slot of the key that was declared after this one.
        var next: Int32 = 0
    }

    private static var endsLength: Int { 16 }

    /// A power of two in number, and never more than a quarter full, so every probe ends soon.
    private var slots: RawBuffer<Slot> = RawBuffer()
    private var text: RawBuffer<UInt8> = RawBuffer()
    /// The slots of the first key that was added, and of the last.
    private var ends: (first: Int, last: Int)?

    /// No keys, which takes no memory. It cannot be searched.
    package init() {}

    /// An index with room for the keys of `count` fields.
    package init(capacity count: Int) {
        var size: Int = 4
        while size < count * 4 { size *= 2 }
        slots.reserve(size)
        text.reserve(1)
        for _ in 0..<size { slots.append(Slot()) }
    }

    /// Adds the key of a field. False if another field has it already.
    package mutating func insert(_ key: String, for field: Int) -> Bool {
        let start: Int = text.count
        key.withBytes { text.append(contentsOf: $0) }
        let (bytes, length): (UnsafePointer<UInt8>, Int) = (UnsafePointer(text.base + start), text.count - start)
        let name: Name = Name(bytes, length: length)
        let position: Int =
            name.slot(in: slots.base, mask: slots.count - 1, text: text.base) - UnsafePointer(slots.base)
        guard slots[unchecked: position].length < 0 else { return false }
        slots[unchecked: position] = Slot(
            head: name.head, tail: name.tail, length: Int32(length), field: Int32(field), start: Int32(start))
        if let ends { slots[unchecked: ends.last].next = Int32(position) }
        ends = (ends?.first ?? position, position)
        return true
    }

    /// The field that has a key; -1 if none has.
    @inline(__always)
    package func field(for key: Bytes) -> Int {
        let slot: UnsafePointer<Slot> = Name(key.baseAddress.unsafelyUnwrapped, length: key.count).slot(
            in: slots.base, mask: slots.count &- 1, text: text.base)
        return slot.pointee.length < 0 ? -1 : Int(slot.pointee.field)
    }

    /// Puts the node of each field's value into `nodes`, which has a 0 for each field, and marks that value as read.
    /// The object must have only regular keys. Of repeated keys the first counts.
    ///
    /// - Returns: How many members were taken.
    @inline(never)
    package func locate(in object: Int, of document: Document, nodes: UnsafeMutablePointer<UInt32>) -> Int {
        // These are copied once, since each store below could otherwise have changed them.
        let (table, mask, text): (UnsafePointer<Slot>, Int, UnsafePointer<UInt8>) = (
            UnsafePointer(slots.base), slots.count &- 1, UnsafePointer(text.base)
        )
        let end: Int = document.node(after: object)
        var (key, found): (Int, Int) = (object &+ 1, 0)
        var expected: UnsafePointer<Slot> = table + (ends?.first ?? 0)
        while key < end {
            let bytes: Bytes = document.text(of: document[key])
            let name: Name = Name(bytes.baseAddress.unsafelyUnwrapped, length: bytes.count)
            let value: Int = key &+ 1
            key = document.node(after: value)
            var slot: UnsafePointer<Slot> = expected
            if !name.isKey(of: slot, text: text) {
                slot = name.slot(in: table, mask: mask, text: text)
                if slot.pointee.length < 0 { continue }
            }
            expected = table + Int(slot.pointee.next)
            guard nodes[Int(slot.pointee.field)] == 0 else { continue }
            nodes[Int(slot.pointee.field)] = UInt32(truncatingIfNeeded: value)
            document.mark(value, as: .read)
            found &+= 1
        }
        return found
    }

    /// A key in the form in which it is compared.
    private struct Name {
        let bytes: UnsafePointer<UInt8>
        let length: Int
        let head: UInt64
        let tail: UInt64

        @inline(__always)
        init(_ bytes: UnsafePointer<UInt8>, length: Int) {
            (self.bytes, self.length) = (bytes, length)
            (head, tail) =
                length <= 8
                ? (Word.digest(bytes, count: length), 0) : (Word.load(bytes), Word.load(bytes + (length &- 8)))
        }

        @inline(__always)
        func isKey(of slot: UnsafePointer<Slot>, text: UnsafePointer<UInt8>) -> Bool {
            slot.pointee.head == head && slot.pointee.tail == tail && Int(slot.pointee.length) == length
                && (length <= KeyIndex.endsLength || Word.equal(text + Int(slot.pointee.start), bytes, count: length))
        }

        /// The slot that holds the key, or the empty one where it belongs.
        @inline(__always)
        func slot(in table: UnsafePointer<Slot>, mask: Int, text: UnsafePointer<UInt8>) -> UnsafePointer<Slot> {
            let mixed: UInt64 =
                (head &+ (tail &>> 13 | tail &<< 51) &+ UInt64(truncatingIfNeeded: length)) &* Word.goldenRatio
            var position: Int = Int(truncatingIfNeeded: mixed &>> 48)
            while true {
                let slot: UnsafePointer<Slot> = table + (position & mask)
                if slot.pointee.length < 0 || isKey(of: slot, text: text) { return slot }
                position &+= 1
            }
        }
    }
}
