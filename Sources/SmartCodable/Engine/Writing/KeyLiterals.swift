/// The settings that decide how a key is written, in one number, since each object compares them.
struct KeyForm: Equatable {
    private let bits: UInt16

    init(_ settings: borrowing SmartEncodingSettings, escapesSlashes: Bool) {
        bits = UInt16(settings.keyStyle.rawValue) << 2 | (settings.useMappedKeys ? 2 : 0) | (escapesSlashes ? 1 : 0)
    }
}

/// The keys of a model as they are written, each with its comma, quotes and colon, so that writing one is only a copy.
package struct KeyLiterals: ~Copyable {
    /// Valid as long as its `KeyLiterals`, in which whole blocks can be read from `start`.
    package struct Literal: BitwiseCopyable {
        fileprivate let start: UnsafePointer<UInt8>
        fileprivate let count: Int

        @inline(__always)
        func write(isFirst: Bool, to writer: inout JSONWriter) {
            let (start, count): (UnsafePointer<UInt8>, Int) = isFirst ? (start + 1, count &- 1) : (start, count)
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
            text.write(byte: .comma)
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
