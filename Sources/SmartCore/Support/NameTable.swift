/// Gives each distinct run of bytes a small number, counting from 0, without making a `String` of it.
package struct NameTable: ~Copyable {
    struct Slot: BitwiseCopyable {
        var hash: UInt64 = 0
        /// -1 in an empty slot.
        var number: Int = -1
    }

    /// Random, so that nobody can prepare names that collide.
    private static let processSeed: UInt64 = UInt64.random(in: .min ... .max) | 1

    private let seed: UInt64 = NameTable.processSeed
    /// A power of two in number, and never more than half full, so every probe ends.
    private var slots: RawBuffer<Slot> = RawBuffer()
    private var text: RawBuffer<UInt8> = RawBuffer()
    /// For each number, where `text` has its name.
    private var spans: RawBuffer<(start: Int, length: Int)> = RawBuffer()

    package var count: Int { spans.count }

    package init() {}

    /// The number of a name that was added before. If it is `likely`, the name is not hashed.
    package func find(_ name: Bytes, likely: Int = 0) -> Int? {
        guard count > 0 else { return nil }
        if likely >= 0, likely < count, isName(likely, name) { return likely }
        let number: Int = slots[unchecked: position(of: name, hash: hash(name))].number
        return number < 0 ? nil : number
    }

    /// The number of a name, which is added if it is new.
    package mutating func number(for name: Bytes) -> Int {
        if count &* 2 >= slots.count { grow() }
        let hash: UInt64 = hash(name)
        let position: Int = position(of: name, hash: hash)
        if slots[unchecked: position].number < 0 {
            slots[unchecked: position] = Slot(hash: hash, number: count)
            spans.append((text.count, name.count))
            text.append(contentsOf: name)
        }
        return slots[unchecked: position].number
    }

    @inline(__always)
    private func position(of name: Bytes, hash: UInt64) -> Int {
        var position: Int = Int(truncatingIfNeeded: hash)
        while true {
            position &= slots.count &- 1
            let slot: Slot = slots[unchecked: position]
            if slot.number < 0 || (slot.hash == hash && isName(slot.number, name)) { return position }
            position &+= 1
        }
    }

    /// `number` is below `count`.
    @inline(__always)
    private func isName(_ number: Int, _ name: Bytes) -> Bool {
        let span: (start: Int, length: Int) = spans[unchecked: number]
        guard span.length == name.count else { return false }
        return name.baseAddress.map { Word.equal(text.base + span.start, $0, count: name.count) } ?? true
    }

    @inline(__always)
    private func hash(_ name: Bytes) -> UInt64 {
        var state: UInt64 = seed &* UInt64(truncatingIfNeeded: name.count &+ 1)
        var offset: Int = 0
        while offset < name.count, let start = name.baseAddress {
            let word: UInt64 = Word.digest(start + offset, count: min(8, name.count &- offset))
            let product: (high: UInt64, low: UInt64) = (word ^ state).multipliedFullWidth(by: Word.goldenRatio)
            state = (product.high ^ product.low) &+ seed
            offset &+= 8
        }
        return state
    }

    @inline(never)
    private mutating func grow() {
        let used: [Slot] = slots.contents.filter { $0.number >= 0 }
        let size: Int = max(32, slots.count * 2)
        slots.count = 0
        slots.reserve(size)
        text.reserve(256)
        spans.reserve(size / 2 - spans.count)
        for _ in 0..<size { slots.append(Slot()) }
        for slot in used {
            let span: (start: Int, length: Int) = spans[unchecked: slot.number]
            let name: Bytes = Bytes(start: text.base + span.start, count: span.length)
            slots[unchecked: position(of: name, hash: slot.hash)] = slot
        }
    }
}
