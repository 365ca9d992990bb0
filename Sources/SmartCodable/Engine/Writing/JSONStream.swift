/// JSON that is written as it comes, but whose containers may be filled in any order.
///
/// Bytes go straight to the writer. A *node* stands for each value that is not a plain scalar. A container is closed
/// only when something outside it is written. If it is written to after that, everything open is closed, and the new
/// bytes form a *splice* at the end of the buffer, to be moved into place by `finish()`:
///
///     {"a":[1],"b":2},3        the splice `,3` belongs before the `]` at offset 7
///
/// Code that writes in order, as synthesized code does, never makes one.
package struct JSONStream: ~Copyable {
    package enum Kind: UInt8, BitwiseCopyable {
        /// Nothing has been written there yet. If it stays so, it is `{}`.
        case empty
        case scalar, array, object
        /// Taken back after an error.
        case withdrawn
    }

    struct Node: BitwiseCopyable {
        let parent: Int
        /// The index of an element, or the offset of a member's key.
        let label: Int
        /// The length of that key, with its quotes; 0 for an element.
        let keyLength: UInt32
        let depth: UInt16
        var kind: Kind = .empty
        var isOpen: Bool = true
        /// A flat model has written its members here.
        var holdsFlatModel: Bool = false
        var mayRepeatKeys: Bool = false
        var count: Int = 0
        /// Once it is closed, the offset of its closing bracket, or of its `{}`.
        var end: Int = 0
        /// The type of the coding key that it was written under, if the key's text is enough to make that again.
        var keyType: (any CodingKey.Type)?
    }

    /// An open node.
    struct Level: BitwiseCopyable {
        let node: Int
        /// Where its keys start in `keys`.
        let firstKey: Int
        var filter: KeyFilter = KeyFilter()
        /// Its closing bracket has been written already.
        var isReopened: Bool = false
        /// `keys` has all its keys.
        var knowsKeys: Bool = true
    }

    struct Splice {
        let start: Int
        /// The offset before which it belongs.
        let target: Int
        /// The bytes there that it replaces.
        let replaced: Int
    }

    struct ChildName: Hashable {
        let parent: Int
        let key: String
    }

    package var writer: JSONWriter
    /// An object with more keys than this is rewritten at the end, since comparing them all would take too long.
    private static var mostComparedKeys: Int { 128 }
    /// Node numbers come only from this stream, and no node is ever removed.
    var nodes: RawBuffer<Node> = RawBuffer()
    /// Never empty until `finish()`; `top` is the node of its last level.
    var levels: RawBuffer<Level> = RawBuffer()
    var top: Int = 0
    /// The offsets of the keys of the open objects.
    var keys: RawBuffer<Int> = RawBuffer()
    var splices: [Splice] = []
    var children: [ChildName: Int]?
    var indexedNodes: Int = 1
    /// An object may have a key twice, so the text has to be rewritten with the last of them.
    var mayRepeatKeys: Bool = false
    /// Something was written that has no place in JSON. The text is of no use.
    var isMisused: Bool = false

    init(escapesSlashes: Bool) {
        writer = JSONWriter(capacity: 1000, escapesSlashes: escapesSlashes)
        nodes.reserve(16)
        levels.reserve(8)
        keys.reserve(32)
        restart()
    }

    /// Empties a stream that has been finished without a splice, and keeps its memory.
    mutating func restart() {
        (writer.output.count, nodes.count, levels.count, keys.count, top, mayRepeatKeys) = (0, 0, 0, 0, 0, false)
        writer.output.reserve(1000)
        nodes.append(Node(parent: 0, label: 0, keyLength: 0, depth: 0))
        levels.append(Level(node: 0, firstKey: 0))
    }

    /// Whether `restart()` would leave nothing of this text behind, and little memory.
    var isWorthKeeping: Bool {
        splices.isEmpty && children == nil && !isMisused && nodes.count < 1000 && writer.output.capacity < 64 << 10
    }

    @inline(__always) func kind(of node: Int) -> Kind { nodes[unchecked: node].kind }
    @inline(__always) func depth(of node: Int) -> Int { Int(nodes[unchecked: node].depth) }
    func count(of node: Int) -> Int { nodes[unchecked: node].count }
    func parent(of node: Int) -> Int { nodes[unchecked: node].parent }

    /// Makes an empty node an array or object. One that already is stays as it is.
    @inline(__always)
    mutating func open(_ node: Int, as kind: Kind) {
        guard nodes[unchecked: node].kind != kind else { return }
        claim(node, as: kind)
        writer.write(byte: kind == .object ? .openBrace : .openBracket)
    }

    /// Prepares for the caller to write the whole value of an empty node.
    @inline(__always)
    mutating func claim(_ node: Int, as kind: Kind = .scalar) {
        if top != node { enter(node) }
        if nodes[unchecked: node].kind != .empty { isMisused = true }
        nodes[unchecked: node].kind = kind
    }

    /// Prepares for the caller to write the next element of an array.
    @inline(__always)
    mutating func beginElement(of container: Int) {
        if top != container { enter(container) }
        if nodes[unchecked: container].count > 0 { writer.write(byte: .comma) }
        nodes[unchecked: container].count &+= 1
    }

    /// Writes a key, for the caller to write its value. Returns the key's offset.
    @inline(__always) @discardableResult
    mutating func beginMember(of object: Int, key: Bytes) -> Int {
        beginElement(of: object)
        let start: Int = writer.output.count
        writer.write(string: key)
        let length: Int = writer.output.count &- start
        if levels[unchecked: levels.count &- 1].filter.insert(
            key.baseAddress ?? UnsafePointer(writer.output.base), count: key.count)
        {
            checkForRepeat(at: start, length: length)
        }
        keys.append(start)
        writer.write(byte: .colon)
        return start
    }

    /// A new empty node, as the next element of an array.
    @inline(__always)
    mutating func addElement(to array: Int) -> Int {
        beginElement(of: array)
        return addNode(in: array, label: nodes[unchecked: array].count &- 1, keyLength: 0)
    }

    /// A new empty node, as the value of a key.
    @inline(__always)
    mutating func addMember(to object: Int, key: Bytes) -> Int {
        addValue(in: object, ofKeyAt: beginMember(of: object, key: key))
    }

    /// A new empty node, as the value of the key that `beginMember` has just written.
    @inline(__always)
    mutating func addValue(in object: Int, ofKeyAt start: Int) -> Int {
        addNode(in: object, label: start, keyLength: writer.output.count &- start &- 1)
    }

    /// Says that keys which the caller knows to be distinct will be written to an open object, and not looked at.
    @inline(__always)
    mutating func expectDistinctKeys(in object: Int) {
        if top != object { enter(object) }
        if nodes[unchecked: object].count > 0 { mayRepeatKeys = true }
        levels[unchecked: levels.count &- 1].filter = KeyFilter(full: true)
        levels[unchecked: levels.count &- 1].knowsKeys = false
    }

    /// Says that the keys in a filter will be written to an open object as literals, which are not looked at.
    /// False if the object has members already, with which they have to be compared unless they are known to be distinct.
    @inline(__always)
    mutating func expect(keys: KeyFilter, in object: Int, isDistinct: () -> Bool) -> Bool {
        if top != object { enter(object) }
        let hasMembers: Bool = nodes[unchecked: object].count > 0
        guard !hasMembers || isDistinct() else { return false }
        levels[unchecked: levels.count &- 1].filter = hasMembers ? KeyFilter(full: true) : keys
        levels[unchecked: levels.count &- 1].knowsKeys = false
        return true
    }

    /// Makes the node that has just been added an object, with the keys in a filter as literals.
    @inline(__always)
    mutating func openObject(_ node: Int, expecting keys: KeyFilter) {
        nodes[unchecked: node].kind = .object
        writer.write(byte: .openBrace)
        (levels[unchecked: levels.count &- 1].filter, levels[unchecked: levels.count &- 1].knowsKeys) = (keys, false)
    }

    /// Writes a key that is ready with its quotes and colon, and that has been expected. Returns the key's offset.
    @inline(__always) @discardableResult
    mutating func beginMember(of object: Int, literal: KeyLiterals.Literal) -> Int {
        if top != object { enter(object) }
        let isFirst: Bool = nodes[unchecked: object].count == 0
        let start: Int = writer.output.count &+ (isFirst ? 0 : 1)
        nodes[unchecked: object].count &+= 1
        literal.write(isFirst: isFirst, to: &writer)
        return start
    }

    /// Like `addMember`, for a key that is not compared with the others.
    ///
    /// A mark is white space before the key, which no other text has and which stays with it when splices are moved. It
    /// tells the pass through the tree what to do: a blank makes the member give way to any other with the same key.
    mutating func addMarkedMember(to object: Int, key: String, mark: UInt8?) -> Int {
        beginElement(of: object)
        if let mark {
            writer.write(byte: mark)
            mayRepeatKeys = true
        }
        let start: Int = writer.output.count
        writer.write(key)
        writer.write(byte: .colon)
        return addNode(in: object, label: start, keyLength: writer.output.count - start - 1)
    }

    @inline(__always)
    private mutating func addNode(in parent: Int, label: Int, keyLength: Int) -> Int {
        let depth: UInt16 = min(nodes[unchecked: parent].depth, .max - 1) &+ 1
        top = nodes.count
        nodes.append(Node(parent: parent, label: label, keyLength: UInt32(truncatingIfNeeded: keyLength), depth: depth))
        levels.append(Level(node: top, firstKey: keys.count))
        return top
    }

    @inline(never)
    private mutating func checkForRepeat(at start: Int, length: Int) {
        let level: Level = levels[unchecked: levels.count - 1]
        guard level.knowsKeys, keys.count - level.firstKey <= Self.mostComparedKeys else {
            (mayRepeatKeys, nodes[unchecked: top].mayRepeatKeys) = (true, true)
            return
        }
        // An earlier key starts before this one, so `length` bytes can be read there too.
        for position in level.firstKey..<keys.count
        where Word.equal(writer.output.base + keys[unchecked: position], writer.output.base + start, count: length) {
            (mayRepeatKeys, nodes[unchecked: top].mayRepeatKeys) = (true, true)
        }
    }

    /// Makes `node` the innermost open one.
    @inline(never)
    mutating func enter(_ node: Int) {
        let isOpen: Bool = nodes[unchecked: node].isOpen
        while levels.count > 0, !isOpen || levels[unchecked: levels.count &- 1].node != node { closeLevel() }
        top = node
        if !isOpen { reopen(node) }
    }

    @inline(__always)
    mutating func closeLevel() {
        let level: Level = levels[unchecked: levels.count &- 1]
        levels.count &-= 1
        keys.count = level.firstKey
        nodes[unchecked: level.node].isOpen = false
        guard !level.isReopened else { return }
        nodes[unchecked: level.node].end = writer.output.count
        switch nodes[unchecked: level.node].kind {
        case .object: writer.write(byte: .closeBrace)
        case .array: writer.write(byte: .closeBracket)
        case .empty: writer.write(raw: "{}")
        case .scalar, .withdrawn: break
        }
    }
}
