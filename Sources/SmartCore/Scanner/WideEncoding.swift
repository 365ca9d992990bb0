/// UTF-16 or UTF-32 input, which is turned into UTF-8 before it is parsed.
struct WideEncoding {
    private let width: Int
    private let isBigEndian: Bool

    /// Detects the encoding by its byte-order mark or, since JSON starts with ASCII, by the zeros at the start.
    init?(of text: Bytes) {
        guard text.count >= 2, text[0] == 0 || text[1] == 0 || text[0] >= 0xFE else { return nil }
        let isLong: Bool = text.count >= 4
        switch (text[0], text[1]) {
        case (0, 0) where isLong: (width, isBigEndian) = (4, true)
        case (0xFF, 0xFE), (1..., 0): (width, isBigEndian) = (isLong && text[2] == 0 && text[3] == 0 ? 4 : 2, false)
        case (0xFE, 0xFF), (0, 1...): (width, isBigEndian) = (2, true)
        default: return nil
        }
    }

    /// Appends the text as UTF-8. On a fault, `output` holds what came before it.
    func transcode(_ text: Bytes, into output: inout RawBuffer<UInt8>) throws {
        func unit(at position: Int) -> UInt32? {
            guard width <= text.count - position else { return nil }
            return (0..<width).reduce(0) { $0 << 8 | UInt32(text[position + (isBigEndian ? $1 : width - 1 - $1)]) }
        }
        output.reserve(text.count / width + 16)
        var position: Int = 0
        while position < text.count {
            guard var value = unit(at: position) else { throw JSONScanner.Fault(cause: .cutOff, offset: output.count) }
            position += width
            if width == 2, value & 0xFC00 == 0xD800, let low = unit(at: position), low & 0xFC00 == 0xDC00 {
                value = 0x10000 + ((value & 0x3FF) << 10 | low & 0x3FF)
                position += width
            }
            guard let scalar = Unicode.Scalar(value) else {
                throw JSONScanner.Fault(cause: .notUnicode("UTF-\(width * 8)"), offset: output.count)
            }
            UTF8.encode(scalar) { output.append($0) }
        }
    }
}
