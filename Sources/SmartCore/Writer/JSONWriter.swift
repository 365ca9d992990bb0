import Foundation

/// The one JSON writer: appends tokens to a buffer of UTF-8.
///
/// Each method first reserves the most that it can write, counting the slack of eight-byte stores.
@usableFromInline
package struct JSONWriter: ~Copyable {
    @usableFromInline package var output: RawBuffer<UInt8> = RawBuffer()
    /// Whether `/` is written as `\/`, as Foundation does by default.
    package var escapesSlashes: Bool

    package init(capacity: Int = 512, escapesSlashes: Bool = false) {
        self.escapesSlashes = escapesSlashes
        output.reserve(capacity)
    }

    package var string: String { String(decoding: output.contents, as: UTF8.self) }

    /// Gives up what was written; a large buffer is handed over, not copied.
    package mutating func takeData() -> Data {
        let count: Int = output.count
        if count < 4096 { return Data(buffer: output.contents) }
        return Data(bytesNoCopy: output.surrender(), count: count, deallocator: .free)
    }

    @inlinable @inline(__always)
    package mutating func write(byte: UInt8) { output.append(byte) }

    /// Appends text as it is.
    @inlinable @inline(__always)
    package mutating func write(raw text: String) { text.withBytes { output.append(contentsOf: $0) } }

    @inlinable @inline(__always)
    package mutating func writeNull() { write(word: 0x6C6C_756E, count: 4) }

    @inlinable @inline(__always)
    package mutating func write(_ flag: Bool) { write(word: flag ? 0x6575_7274 : 0x65_736C_6166, count: flag ? 4 : 5) }

    /// Appends the lowest `count` bytes of a word.
    @inlinable @inline(__always)
    mutating func write(word: UInt64, count: Int) {
        output.reserve(8)
        UnsafeMutableRawPointer(output.base + output.count).storeBytes(of: word.littleEndian, as: UInt64.self)
        output.count &+= count
    }

    /// Appends a string in quotes, escaped.
    @inlinable @inline(__always)
    package mutating func write(_ text: String) { text.withBytes { write(string: $0) } }

    @usableFromInline
    package mutating func write(string text: Bytes) {
        output.reserve(text.count &+ 2)
        var target: UnsafeMutablePointer<UInt8> = output.base + output.count
        target.pointee = 0x22
        target += 1
        let slash: UInt8 = escapesSlashes ? 0x2F : 0x22
        @inline(__always) func stops(in word: UInt64) -> UInt64 {
            Word.marks(in: word, below: 0x20) | Word.marks(in: word, equalTo: 0x22)
                | Word.marks(in: word, equalTo: 0x5C) | Word.marks(in: word, equalTo: slash)
        }
        var position: Int = 0
        // Throughout, there is room at `target` for the rest of the text, unescaped, and a quote.
        while position < text.count, let source = text.baseAddress {
            let rest: Int = text.count &- position
            if rest >= 8 {
                let word: UInt64 = Word.load(source + position)
                UnsafeMutableRawPointer(target).storeBytes(of: word.littleEndian, as: UInt64.self)
                let clean: Int = Word.firstMarked(stops(in: word))
                position &+= clean
                target += clean
                if clean == 8 { continue }
            } else if rest >= 4, stops(in: Word.digest(source + position, count: rest)) == 0 {
                UnsafeMutableRawPointer(target).copyMemory(from: source + position, byteCount: 4)
                UnsafeMutableRawPointer(target + (rest &- 4)).copyMemory(from: source + (text.count &- 4), byteCount: 4)
                target += rest
                break
            }
            let byte: UInt8 = source[position]
            position &+= 1
            if byte >= 0x20 && byte != 0x22 && byte != 0x5C && byte != slash {
                target.pointee = byte
                target += 1
            } else {
                output.count = target - output.base
                writeEscape(for: byte)
                output.reserve(text.count &- position &+ 1)
                target = output.base + output.count
            }
        }
        target.pointee = 0x22
        output.count = target - output.base &+ 1
    }

    private mutating func writeEscape(for byte: UInt8) {
        let letter: UInt8
        switch byte {
        case 0x08: letter = 0x62
        case 0x09: letter = 0x74
        case 0x0A: letter = 0x6E
        case 0x0C: letter = 0x66
        case 0x0D: letter = 0x72
        case 0x20...: letter = byte
        default: return write(raw: (byte < 16 ? "\\u000" : "\\u00") + String(byte, radix: 16))
        }
        write(word: 0x5C | UInt64(letter) << 8, count: 2)
    }
}
