/// The bounds that every reader and writer of the package keeps.
@usableFromInline
package enum Limits {
    /// Levels of arrays and objects, counting JSON inside strings.
    @inlinable package static var depth: Int { 512 }
    /// The largest input in bytes, just under 2 GiB: offsets fit 31 bits, and so `Int` on every platform.
    @inlinable package static var bytes: Int { Int(Int32.max) }

    /// How many values a binary property list may stand for, with each that it repeats counted every time.
    package static func propertyListSize(forInputOf byteCount: Int) -> Int {
        max(100_000, min(byteCount, bytes / 16) * 16)
    }
}
