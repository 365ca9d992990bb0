import Foundation
import SmartCore

/// Paths: a printed path is one safe line that names just that path, and the path rebuilt for a value leads to it.
package enum PathsTarget: FuzzTarget {
    package static func check(_ input: UnsafeBufferPointer<UInt8>) throws {
        let dotted: SmartPath = SmartPath(dotted: String(decoding: input, as: UTF8.self))
        let pieces: [String] = input.split(separator: 0x2E).map { String(decoding: $0, as: UTF8.self) }
        let keys: [String] = pieces.filter { $0.contains { !$0.isWhitespace } }
        try require(dotted.components == keys.map { .key($0) }, "other keys than the dots separate")
        let nested: SmartValue = keys.reversed().reduce(true) { .object(SmartObject([($1, $0)])) }
        try require(nested[path: dotted] == true, "a dotted path leads elsewhere")

        let steps: [SmartPath.Component] = input.split(separator: 0x7C, omittingEmptySubsequences: false).map {
            let piece: String = String(decoding: $0, as: UTF8.self)
            return Int(piece).map { .index($0) } ?? .key(piece)
        }
        let shown: String = SmartPath(steps).description
        try require(shown.isOneSafeLine, "a path broke its line")
        try require(components(ofPrinted: shown) == steps, "\(shown) names another path")
        try checkAncestry(input)
    }

    private static func checkAncestry(_ input: Bytes) throws {
        var repairs: [TextRepair]?
        guard let document = try? Document(parsing: input, syntax: .json5, repairs: &repairs) else { return }
        defer { document.deallocate() }
        let ancestry: Ancestry = Ancestry(of: document)
        var pending: [(node: Int, path: SmartPath)] = [(0, [])]
        while let (node, path) = pending.popLast() {
            try require(node == 0 || ancestry.path(to: node, in: document) == path, "another path for \(path)")
            if document[node].kind == .array {
                pending += document.elements(of: node).enumerated().map { ($1, path.appending(.index($0))) }
            } else if document[node].kind == .object {
                for key in document.keys(of: node) {
                    let member: SmartPath = path.appending(.key(document.string(at: key)))
                    pending += [(key, member), (key + 1, member)]
                }
            }
        }
    }

    /// Reads `a.b[1]["c.d"]` back.
    private static func components(ofPrinted text: String) -> [SmartPath.Component] {
        var rest: ArraySlice<Unicode.Scalar> = ArraySlice(text.unicodeScalars)
        func take(until stops: Unicode.Scalar...) -> String {
            let run: ArraySlice<Unicode.Scalar> = rest.prefix { !stops.contains($0) }
            rest = rest.dropFirst(run.count)
            return String(String.UnicodeScalarView(run))
        }
        var result: [SmartPath.Component] = []
        while !rest.isEmpty {
            if rest.starts(with: ["[", "\""]) {
                rest = rest.dropFirst(2)
                var key: String = take(until: "\"", "\\")
                while rest.popFirst() == "\\", let letter = rest.popFirst() {
                    let named: [Unicode.Scalar: Unicode.Scalar] = ["n": "\n", "r": "\r", "t": "\t", "0": "\0"]
                    let code: UInt32? = letter == "u" ? UInt32(take(until: "}").dropFirst(), radix: 16) : nil
                    if code != nil { rest = rest.dropFirst() }
                    key.unicodeScalars.append(code.flatMap { Unicode.Scalar($0) } ?? named[letter] ?? letter)
                    key += take(until: "\"", "\\")
                }
                result.append(.key(key))
                rest = rest.dropFirst()
            } else if rest.first == "[" {
                result.append(.index(Int(take(until: "]").dropFirst()) ?? .min))
                rest = rest.dropFirst()
            } else {
                if !result.isEmpty { rest = rest.dropFirst() }
                result.append(.key(take(until: ".", "[")))
            }
        }
        return result
    }

    package static var seeds: [String] {
        [
            "data.user", "..a. .\u{301}b.", "orders|2|count", "a.b|*||[0]|\"\\|\n\u{1B}[2J|\u{202E}名前",
            #"{"a":[1,{"b":[[],{"c.d":null}]}],"a":2,"\u00e9":{}}"#, "[[[0]],{k:[1,2,],},]",
        ]
    }
}
