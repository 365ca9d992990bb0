/// Remembers, in 192 bits, which keys an object has had. It may take a new key for a repeat, never the reverse.
@frozen @usableFromInline
package struct KeyFilter: BitwiseCopyable {
    @usableFromInline var first: UInt64
    @usableFromInline var second: UInt64
    @usableFromInline var third: UInt64

    /// A filter that has seen nothing or, when `full`, suspects everything.
    @inlinable
    package init(full: Bool = false) {
        first = full ? .max : 0
        (second, third) = (first, first)
    }

    /// Adds a key and tells whether it may have been added before.
    @inlinable @inline(__always)
    package mutating func insert(_ key: UnsafePointer<UInt8>, count: Int) -> Bool {
        let word: UInt64 =
            count <= 8 ? Word.digest(key, count: count) : Word.load(key) &+ Word.load(key + (count &- 8)) &* 33
        let hash: UInt64 = (word &+ UInt64(truncatingIfNeeded: count)) &* Word.goldenRatio
        let one: UInt64 = 1 &<< (hash &>> 58)
        let other: UInt64 = 1 &<< (hash &>> 52)
        let last: UInt64 = 1 &<< (hash &>> 46)
        let seen: Bool = first & one != 0 && second & other != 0 && third & last != 0
        first |= one
        second |= other
        third |= last
        return seen
    }
}
