/// Makes a `SmartValue` from a document. Most of that work is making strings and allocating, so it does little of both.
struct TreeReader {
    private let document: Document
    private var stack: StackGuard = StackGuard()
    /// Keys too long to be stored inline, by a hash of their bytes, so that the records of a list share them.
    private var longKeys: [(node: Int, key: String)] = []
    /// The deepest nesting so far.
    private(set) var levels: Int = 0

    init(document: Document) { self.document = document }

    @inline(__always)
    mutating func value(at node: Int, depth: Int) throws -> SmartValue {
        let entry: Entry = document[node]
        if entry.kind == .string { return .string(document.string(at: node)) }
        return entry.isContainer ? try container(at: node, depth: depth &+ 1) : document.shallowValue(at: node)
    }

    @inline(never)
    private mutating func container(at node: Int, depth: Int) throws -> SmartValue {
        guard stack.hasRoom() else { throw SmartValueError(.stackExhausted) }
        levels = max(levels, depth)
        guard document[node].count > 0 else { return document.shallowValue(at: node) }
        return document[node].kind == .array
            ? .array(try array(at: node, depth: depth)) : .object(try object(at: node, depth: depth))
    }

    private mutating func array(at node: Int, depth: Int) throws -> [SmartValue] {
        var result: [SmartValue] = []
        result.reserveCapacity(document[node].count)
        for element in document.elements(of: node) { result.append(try value(at: element, depth: depth)) }
        return result
    }

    private mutating func object(at node: Int, depth: Int) throws -> SmartObject {
        var members: [SmartObject.Member] = []
        members.reserveCapacity(document[node].count)
        let isScannable: Bool = document.isScannable(node)
        for name in document.keys(of: node) {
            if isScannable && document.isRepeat(name, in: node) { continue }
            members.append(SmartObject.Member(key: key(at: name), value: try value(at: name &+ 1, depth: depth)))
        }
        return isScannable ? SmartObject(storing: members) : SmartObject(members.lazy.map { ($0.key, $0.value) })
    }

    @inline(__always)
    private mutating func key(at node: Int) -> String {
        // Early in a document there is too little to share to pay for the table.
        document[node].count > 15 && node > 256 ? longKey(at: node) : document.string(at: node)
    }

    private mutating func longKey(at node: Int) -> String {
        let entry: Entry = document[node]
        if longKeys.isEmpty { longKeys = Array(repeating: (0, ""), count: 256) }
        // The key has more than eight bytes, so both words lie within it.
        let start: UnsafePointer<UInt8> = document.start(of: entry)
        let ends: UInt64 = Word.load(start) &* 31 &+ Word.load(start + (entry.count &- 8)) &+ UInt64(entry.size)
        let slot: Int = Int(truncatingIfNeeded: (ends &* 0x9E37_79B9_7F4A_7C15) &>> 56)
        let known: Int = longKeys[slot].node
        if known == 0 || !document.key(at: known, is: document.text(of: entry)) {
            longKeys[slot] = (node, document.string(at: node))
        }
        return longKeys[slot].key
    }
}
