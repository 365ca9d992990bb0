/// What only hand-written code needs: going back to a container, writing a key twice, catching an error.
extension JSONStream {
    @inline(never)
    mutating func reopen(_ node: Int) {
        let entry: Node = nodes[unchecked: node]
        let isEmpty: Bool = entry.kind == .empty
        if entry.kind == .withdrawn || entry.kind == .scalar { isMisused = true }
        splices.append(Splice(start: writer.output.count, target: entry.end, replaced: isEmpty ? 2 : 0))
        levels.append(
            Level(
                node: node, firstKey: keys.count, filter: KeyFilter(full: entry.count > 0), isReopened: !isEmpty,
                knowsKeys: false))
        nodes[unchecked: node].isOpen = true
    }

    /// Closes everything and moves each splice into place.
    mutating func finish() {
        while levels.count > 0 { closeLevel() }
        top = -1
        guard !splices.isEmpty else { return }
        let ends: [Int] = splices.dropFirst().map(\.start) + [writer.output.count]
        let byTarget: [Int] = splices.indices.sorted { (splices[$0].target, $0) < (splices[$1].target, $1) }
        var firstAt: [Int] = []
        // A run of bytes holds the splices whose targets lie in it; runs and targets both rise.
        var cursor: Int = 0
        for start in [0] + splices.map(\.start) {
            while cursor < byTarget.count, splices[byTarget[cursor]].target < start { cursor += 1 }
            firstAt.append(cursor)
        }
        var result: RawBuffer<UInt8> = RawBuffer()
        var pending: [(bytes: Range<Int>, next: Int)] = [(0..<splices[0].start, 0)]
        while let (bytes, next) = pending.popLast() {
            let splice: Int? =
                next < byTarget.count && bytes.contains(splices[byTarget[next]].target) ? byTarget[next] : nil
            let stop: Int = splice.map { splices[$0].target } ?? bytes.upperBound
            result.append(contentsOf: Bytes(rebasing: writer.output.contents[bytes.lowerBound..<stop]))
            guard let splice else { continue }
            pending.append((stop + splices[splice].replaced..<bytes.upperBound, next + 1))
            pending.append((splices[splice].start..<ends[splice], firstAt[splice + 1]))
        }
        swap(&writer.output, &result)
    }

    /// The key or index of a node other than the root.
    func label(of node: Int) -> SmartPath.Component {
        let entry: Node = nodes[unchecked: node]
        guard entry.keyLength > 0 else { return .index(entry.label) }
        guard entry.kind != .withdrawn, entry.label + Int(entry.keyLength) <= writer.output.count else {
            return .key("")
        }
        let text: Bytes = Bytes(start: writer.output.base + entry.label, count: Int(entry.keyLength))
        guard text.contains(.backslash) else {
            return .key(String(decoding: text.dropFirst().dropLast(), as: UTF8.self))
        }
        return .key((try? SmartValue(parsing: text, syntax: []))?.string ?? "")
    }

    /// The container of this kind that `object` has under `key`, which is made if there is none.
    ///
    /// An object that `mayBeList` is written with positions for keys, in any order, and becomes a list at the end. It is
    /// marked by a tab before its key, as a member that yields is by a blank.
    mutating func container(_ kind: Kind, in object: Int, key: String, mayBeList: Bool = false) -> Int {
        if let known = child(of: object, key: key), nodes[unchecked: known].kind == kind { return known }
        let node: Int =
            mayBeList
            ? addMarkedMember(to: object, key: key, mark: .tab) : key.withBytes { addMember(to: object, key: $0) }
        open(node, as: kind)
        return node
    }

    private mutating func child(of object: Int, key: String) -> Int? {
        if nodes.count - object <= 16 {
            return (object + 1..<nodes.count).last { parent(of: $0) == object && label(of: $0) == .key(key) }
        }
        var index: [ChildName: Int] = children.take() ?? [:]
        for node in indexedNodes..<nodes.count where kind(of: node) != .scalar {
            if case .key(let name) = label(of: node) { index[ChildName(parent: parent(of: node), key: name)] = node }
        }
        (children, indexedNodes) = (index, nodes.count)
        return index[ChildName(parent: object, key: key)]
    }

    /// The state before a value was begun.
    package struct Mark {
        fileprivate let bytes: Int
        fileprivate let nodes: Int
        fileprivate let splices: Int
        fileprivate let container: Int
        fileprivate let count: Int
    }

    @inline(__always)
    mutating func mark(in container: Int) -> Mark {
        if top != container { enter(container) }
        return Mark(
            bytes: writer.output.count, nodes: nodes.count, splices: splices.count, container: container,
            count: nodes[unchecked: container].count)
    }

    /// Takes back a value that threw, in case the caller goes on. False if it wrote outside itself too.
    @inline(never)
    mutating func withdraw(to mark: Mark) -> Bool {
        guard splices.count == mark.splices || undoSplices(since: mark), nodes[unchecked: mark.container].isOpen else {
            return false
        }
        enter(mark.container)
        for node in mark.nodes..<nodes.count { nodes[unchecked: node].kind = .withdrawn }
        while keys.count > 0, keys[unchecked: keys.count - 1] >= mark.bytes { keys.count -= 1 }
        writer.output.count = mark.bytes
        nodes[unchecked: mark.container].count = mark.count
        return true
    }

    /// Opens again what the first splice since `mark` has closed, if all those splices lie in the value begun there.
    private mutating func undoSplices(since mark: Mark) -> Bool {
        // What was open at the mark has its closing bracket after it, except a container that had been reopened.
        var lineage: [Int] = [mark.container]
        while let node = lineage.last, node != 0 { lineage.append(parent(of: node)) }
        let closed: [Int] = Array(lineage.prefix { nodes[unchecked: $0].end >= mark.bytes })
        let brackets: [Int] = closed.map { nodes[unchecked: $0].end }
        guard brackets.isEmpty || brackets[0] + brackets.count == splices[mark.splices].start,
            splices[mark.splices...].allSatisfy({ $0.target >= mark.bytes && !brackets.contains($0.target) })
        else { return false }
        while levels.count > 0 { closeLevel() }
        splices.removeLast(splices.count - mark.splices)
        let openCount: Int = closed.count + (splices.last?.replaced == 0 ? 1 : 0)
        for (position, node) in lineage.prefix(openCount).enumerated().reversed() {
            levels.append(
                Level(
                    node: node, firstKey: keys.count, filter: KeyFilter(full: true),
                    isReopened: position == closed.count, knowsKeys: false))
            nodes[unchecked: node].isOpen = true
        }
        top = mark.container
        return true
    }
}
