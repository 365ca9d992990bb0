/// The keys of a model as they are written, each with its quotes and colon, so that writing one is only a copy.
package struct KeyLiterals: ~Copyable {
    /// Valid as long as its `KeyLiterals`, in which whole blocks can be read from `start`.
    package struct Literal: BitwiseCopyable {
        fileprivate let start: UnsafePointer<UInt8>
        fileprivate let count: Int

        @inline(__always)
        func write(to writer: inout JSONWriter) {
            writer.output.reserve(count &+ KeyLiterals.blockSize)
            let target: UnsafeMutableRawPointer = UnsafeMutableRawPointer(writer.output.base + writer.output.count)
            var offset: Int = 0
            repeat {
                (target + offset).copyMemory(from: start + offset, byteCount: KeyLiterals.blockSize)
                offset &+= KeyLiterals.blockSize
            } while offset < count
            writer.output.count &+= count
        }
    }

    /// Copies of a fixed size need no call.
    private static var blockSize: Int { 16 }

    private var text: RawBuffer<UInt8>
    private var literals: RawBuffer<Literal> = RawBuffer()

    /// No keys, which takes no memory.
    init() { text = RawBuffer() }

    package init(_ keys: [String], escapesSlashes: Bool) {
        self.text = RawBuffer()
        var text: JSONWriter = JSONWriter(capacity: 0, escapesSlashes: escapesSlashes)
        var ends: [Int] = []
        for key in keys {
            text.write(key)
            text.write(byte: .colon)
            ends.append(text.output.count)
        }
        text.write(raw: String(repeating: " ", count: Self.blockSize))
        for (start, end) in zip([0] + ends, ends) {
            literals.append(Literal(start: text.output.base + start, count: end - start))
        }
        swap(&self.text, &text.output)
    }

    /// The key at a position of the list that this was made from.
    package subscript(position: Int) -> Literal { @inline(__always) get { literals[unchecked: position] } }
}
