/// Checks a property list before Foundation reads it, which has no limit of its own on what the list stands for.
///
/// In the binary form a container only refers to its members, so 22 arrays that each hold the next one twice take 138
/// bytes, and stand for four million values.
struct PropertyListLimits {
    private static var trailerSize: Int { 32 }

    private let bytes: Bytes
    private let offsetSize: Int
    private let referenceSize: Int
    private let offsetTable: Int

    /// - Throws: `SmartValueError` past a limit. Whatever is malformed is left for Foundation to refuse.
    static func check(_ bytes: Bytes) throws {
        guard bytes.starts(with: "bplist".utf8), bytes.count >= trailerSize else { return try checkText(bytes) }
        let trailer: Int = bytes.count - trailerSize
        let list: PropertyListLimits = PropertyListLimits(
            bytes: bytes, offsetSize: Int(bytes[trailer + 6]), referenceSize: Int(bytes[trailer + 7]),
            offsetTable: number(in: bytes, at: trailer + 24, size: 8) ?? bytes.count)
        // The walk stops when the allowance is used up, so it is no slower than reading a list of that size.
        var allowance: Int = Limits.propertyListSize(forInputOf: bytes.count)
        var pending: [(object: Int, depth: Int)] = number(in: bytes, at: trailer + 16, size: 8).map { [($0, 1)] } ?? []
        while let (object, depth) = pending.popLast() {
            guard let (size, members) = list.content(of: object) else { continue }
            allowance -= size
            guard allowance >= 0 else { throw SmartValueError(.tooMuchRepeated) }
            guard members.isEmpty || depth <= Limits.depth else { throw SmartValueError(.tooDeep) }
            pending += members.map { ($0, depth + 1) }
        }
    }

    /// How many values or bytes an object has, and the objects that it refers to.
    private func content(of object: Int) -> (size: Int, members: [Int])? {
        guard object < bytes.count, offsetTable < bytes.count,
            var position = Self.number(in: bytes, at: offsetTable + object * offsetSize, size: offsetSize),
            position < bytes.count - 1
        else { return nil }
        var (kind, count): (UInt8, Int) = (bytes[position] >> 4, Int(bytes[position] & 0xF))
        let (data, text, wideText, array, set, dictionary): (UInt8, UInt8, UInt8, UInt8, UInt8, UInt8) = (
            4, 5, 6, 10, 12, 13
        )
        guard [data, text, wideText, array, set, dictionary].contains(kind) else { return (1, []) }
        position += 1
        // A larger count follows as an integer object, whose low bits give its size.
        if count == 0xF {
            let size: Int = 1 << Int(bytes[position] & 3)
            count = min(Self.number(in: bytes, at: position + 1, size: size) ?? 0, bytes.count)
            position += 1 + size
        }
        guard kind >= array else { return (1 + count / 16, []) }
        let members: [Int] = (0..<(kind == dictionary ? 2 * count : count)).compactMap {
            Self.number(in: bytes, at: position + $0 * referenceSize, size: referenceSize)
        }
        return (1 + count, members)
    }

    /// A big-endian number; nil if it lies outside the bytes or is too large.
    private static func number(in bytes: Bytes, at start: Int, size: Int) -> Int? {
        guard (1...8).contains(size), start <= bytes.count - size else { return nil }
        return Int(exactly: bytes[start..<start + size].reduce(UInt64(0)) { $0 << 8 | UInt64($1) })
    }

    /// XML repeats nothing, but Foundation reads it by recursion.
    private static func checkText(_ bytes: Bytes) throws {
        var depth: Int = 0
        for start in bytes.indices where bytes[start] == UInt8(ascii: "<") {
            let tag: Slice<Bytes> = bytes[(start + 1)...]
            if tag.starts(with: "array>".utf8) || tag.starts(with: "dict>".utf8) { depth += 1 }
            if tag.starts(with: "/array>".utf8) || tag.starts(with: "/dict>".utf8) { depth -= 1 }
            guard depth <= Limits.depth else { throw SmartValueError(.tooDeep) }
        }
    }
}
