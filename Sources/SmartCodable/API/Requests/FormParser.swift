import Foundation

/// Turns a form into a tree of strings.
enum FormParser {
    static let deepest: Int = 32
    private static let largest: Int = 4 << 20

    /// What one key has been given so far: values, or members, and never both.
    private final class Node {
        var values: [String] = []
        var members: [(key: String, node: Node)] = []
        private var positions: [String: Int] = [:]
        private var next: Int = 0

        /// The member under a key. The empty key of `a[]` stands for the next position.
        func member(_ key: String?) -> Node {
            while key == nil, positions[String(next)] != nil { next += 1 }
            let name: String = key ?? String(next)
            if let position = positions[name] { return members[position].node }
            positions[name] = members.count
            members.append((name, Node()))
            return members[members.count - 1].node
        }

        var object: SmartValue { .object(SmartObject(distinct: members.map { ($0.key, $0.node.tree) })) }

        /// Positions are only put in order, so that `a[999999999]` takes no more room than `a[0]`.
        private var tree: SmartValue {
            guard values.isEmpty else {
                return values.count == 1 ? .string(values[0]) : .array(values.map { .string($0) })
            }
            let numbered: [(number: Int, node: Node)] = members.compactMap { key, node in
                Int(key).flatMap { $0 >= 0 && String($0) == key ? ($0, node) : nil }
            }.sorted { $0.number < $1.number }
            guard numbered.count == members.count else { return object }
            guard numbered.last?.number == numbered.count - 1 else {
                return .object(SmartObject(distinct: numbered.map { (String($0), $1.tree) }))
            }
            return .array(numbered.map(\.node.tree))
        }
    }

    static func tree(of data: Data) throws -> SmartValue {
        guard data.count <= largest else { throw failure("it is larger than the limit of 4 MiB") }
        let root: Node = Node()
        for pair in Array(data).dropFirst(data.first == UInt8(ascii: "?") ? 1 : 0).split(separator: UInt8(ascii: "&")) {
            let name: ArraySlice<UInt8> = pair.prefix { $0 != UInt8(ascii: "=") }
            var node: Node = root
            let keys: [String] = try keys(in: name)
            for (level, key) in keys.enumerated() {
                guard node.values.isEmpty else { throw failure("a key has both a value and members") }
                node = node.member(key.isEmpty && level > 0 ? nil : key)
            }
            guard node.members.isEmpty else { throw failure("a key has both a value and members") }
            node.values.append(try text(of: pair.dropFirst(name.count + 1)))
        }
        return root.object
    }

    /// The steps of `a[b][0]`. Browsers escape the brackets too, so escaped ones are text only beside plain ones. A name whose
    /// brackets do not pair up is one key.
    private static func keys(in name: ArraySlice<UInt8>) throws -> [String] {
        let isPlain: Bool = name.contains(.openBracket)
        let bytes: ArraySlice<UInt8> = isPlain ? name : ArraySlice(try text(of: name).utf8)
        let pieces: [ArraySlice<UInt8>] = bytes.split(
            separator: .openBracket, maxSplits: deepest, omittingEmptySubsequences: false)
        guard pieces.count <= deepest else {
            throw failure("it is nested more deeply than the limit of \(deepest) levels")
        }
        guard pieces.dropFirst().allSatisfy({ $0.firstIndex(of: .closeBracket) == $0.endIndex - 1 }) else {
            return [try text(of: name)]
        }
        return try ([pieces[0]] + pieces.dropFirst().map { $0.dropLast() }).map {
            isPlain ? try text(of: $0) : String(decoding: $0, as: UTF8.self)
        }
    }

    /// A `%` that starts no escape stands for itself, as it does in a browser.
    private static func text(of escaped: ArraySlice<UInt8>) throws -> String {
        var (bytes, rest): ([UInt8], ArraySlice<UInt8>) = ([], escaped)
        while let byte = rest.popFirst() {
            let digits: [Int] =
                byte == UInt8(ascii: "%")
                ? rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue } : []
            bytes.append(
                digits.count == 2 ? UInt8(digits[0] * 16 + digits[1]) : byte == UInt8(ascii: "+") ? .space : byte)
            if digits.count == 2 { rest = rest.dropFirst(2) }
        }
        let text: String = String(decoding: bytes, as: UTF8.self)
        guard text.utf8.elementsEqual(bytes) else { throw failure("it has text that is not UTF-8") }
        return text
    }

    private static func failure(_ reason: String) -> DecodingError {
        .dataCorrupted(.init(codingPath: [], debugDescription: "The form cannot be read: \(reason)."))
    }
}
