import Foundation
import SmartCore

/// One schema, and where in its document it stands.
struct Node {
    let value: SmartValue
    /// Its JSON pointer, such as `#/components/schemas/Pet`.
    let pointer: String
    /// One of its `oneOf` or `anyOf` has been chosen, and stands beside it.
    var hasChosen: Bool = false

    subscript(key: String) -> Node? {
        value[key].map { Node(value: $0, pointer: pointer + "/" + Node.escaped(key)) }
    }

    var members: [(key: String, node: Node)] {
        (value.object ?? SmartObject()).map {
            ($0.key, Node(value: $0.value, pointer: pointer + "/" + Node.escaped($0.key)))
        }
    }

    var elements: [Node] { (value.array ?? []).enumerated().map { Node(value: $1, pointer: "\(pointer)/\($0)") } }

    /// The schemas of its `oneOf` or `anyOf`, unless those say no more than which keys are required.
    var branches: [Node] {
        let all: [Node] = hasChosen ? [] : (self["oneOf"] ?? self["anyOf"])?.elements ?? []
        return all.contains(where: \.hasStructure) ? all : []
    }

    /// Whether it says anything about which Swift type it is.
    var hasStructure: Bool {
        [
            "$ref", "$recursiveRef", "$dynamicRef", "type", "properties", "items", "enum", "const", "allOf", "oneOf",
            "anyOf", "additionalProperties",
        ]
        .contains { value[$0] != nil }
    }

    /// The JSON types that it names.
    var types: [String] { (value["type"].map { $0.array ?? [$0] } ?? []).compactMap(\.string) }

    private static func escaped(_ key: String) -> String {
        key.utf8.contains { $0 == .slash || $0 == UInt8(ascii: "~") }
            ? key.replacingOccurrences(of: "~", with: "~0").replacingOccurrences(of: "/", with: "~1") : key
    }
}

/// All the schemas that one value has to satisfy, with each `$ref` and `allOf` followed. A later one refines an earlier.
struct Schema {
    let parts: [Node]

    subscript(keyword: String) -> SmartValue? { parts.reversed().lazy.compactMap { $0.value[keyword] }.first }

    func nodes(_ keyword: String) -> [Node] { parts.compactMap { $0[keyword] } }

    /// The JSON types that it may have, other than null.
    var types: [String] {
        if let part = parts.last(where: { !$0.types.isEmpty }) { return part.types.filter { $0 != "null" } }
        if self["properties"] != nil || self["additionalProperties"] != nil { return ["object"] }
        return self["items"] != nil || self["prefixItems"] != nil ? ["array"] : []
    }

    /// The only values that it allows, other than null.
    var choices: [SmartValue]? {
        let lists: [[SmartValue]] = parts.compactMap { $0.value["const"].map { [$0] } ?? $0.value["enum"]?.array }
        var seen: Set<SmartValue> = [.null]
        return lists.last?.filter { seen.insert($0).inserted }
    }

    var required: [String] { parts.flatMap { $0.value["required"]?.array ?? [] }.compactMap(\.string) }

    /// Each property with all its schemas, and then the keys that are required without having one.
    var properties: [(key: String, nodes: [Node])] {
        var (keys, nodes): ([String], [String: [Node]]) = ([], [:])
        for (key, node) in self.nodes("properties").flatMap(\.members) {
            if nodes[key] == nil { keys.append(key) }
            nodes[key, default: []].append(node)
        }
        for key in required where nodes[key] == nil && !keys.isEmpty {
            keys.append(key)
            nodes[key] = []
        }
        return keys.map { ($0, nodes[$0] ?? []) }
    }
}

/// A document of schemas, which follows references within itself.
struct SchemaDocument {
    /// Only a schema that holds itself with nothing in between goes deeper.
    static let deepest: Int = 48

    let root: Node
    /// The schemas that have an `$id` or an anchor, by the reference to them.
    private var anchors: [String: Node] = [:]
    /// The schemas that have names, in the document's order.
    let named: [(key: String, node: Node)]
    private let byPointer: [String: Node]

    init(_ value: SmartValue) {
        root = Node(value: value, pointer: "#")
        named = [root["components"]?["schemas"], root["$defs"], root["definitions"]].flatMap { $0?.members ?? [] }
        byPointer = Dictionary(named.map { ($0.node.pointer, $0.node) }) { first, _ in first }
        for node in [root] + named.map(\.node) {
            if let id = node.value["$id"]?.string { anchors[id] = node }
            if let anchor = (node.value["$anchor"] ?? node.value["$dynamicAnchor"])?.string {
                anchors["#" + anchor] = node
            }
        }
    }

    /// The named schema that a pointer lies in, or else the root.
    func owner(of pointer: String) -> Node {
        let steps: [Substring] = pointer.split(separator: "/", maxSplits: 4, omittingEmptySubsequences: false)
        return [4, 3].lazy.compactMap { byPointer[steps.prefix($0).joined(separator: "/")] }.first ?? root
    }

    /// What a schema refers to; nil if it has no reference.
    func target(of node: Node) throws(GeneratorError) -> Node? {
        if node.value["$recursiveRef"] != nil { return owner(of: node.pointer) }
        guard let reference = (node.value["$ref"] ?? node.value["$dynamicRef"])?.string else { return nil }
        if let known = byPointer[reference] ?? anchors[reference] { return known }
        let file: String = String(reference.prefix { $0 != "#" })
        let ownName: String? = root.value["$id"]?.string.map { String($0.prefix { $0 != "#" }) }
        guard let start = file.isEmpty || file == ownName ? root : anchors[file] else {
            throw GeneratorError(
                "\(node.pointer) refers to \(reference), in another file. Bundle the files into one first, for example with `redocly bundle --ext json`."
            )
        }
        let path: String = String(reference.dropFirst(file.count + 1))
        let steps: [Substring] = (path.removingPercentEncoding ?? path).split(
            separator: "/", omittingEmptySubsequences: false)
        let found: Node? = steps.dropFirst().reduce(steps[0].isEmpty ? start : nil) { node, step in
            let key: String = step.replacingOccurrences(of: "~1", with: "/").replacingOccurrences(of: "~0", with: "~")
            return node?[key] ?? node?.elements.first { $0.pointer.hasSuffix("/" + key) }
        }
        guard let found else {
            throw GeneratorError("\(node.pointer) refers to \(reference), which the document does not have.")
        }
        return found
    }

    func schema(of nodes: [Node]) throws(GeneratorError) -> Schema {
        var (parts, seen): ([Node], Set<String>) = ([], Set(nodes.filter(\.hasChosen).map(\.pointer)))
        func add(_ node: Node, isInherited: Bool, depth: Int) throws(GeneratorError) {
            guard depth < Self.deepest, node.hasChosen || seen.insert(node.pointer).inserted else { return }
            var node: Node = node
            if !node.hasChosen {
                if let target = try target(of: node) { try add(target, isInherited: isInherited, depth: depth + 1) }
                let inherited: [Node] = node["allOf"]?.elements ?? []
                for part in inherited { try add(part, isInherited: true, depth: depth + 1) }
            }
            // A base that lists its subtypes does not make each of them a union again.
            if isInherited, node.value["discriminator"] != nil {
                for branch in node.branches where try target(of: branch).map({ seen.contains($0.pointer) }) == true {
                    node.hasChosen = true
                }
            }
            parts.append(node)
        }
        for node in nodes { try add(node, isInherited: false, depth: 0) }
        return Schema(parts: parts)
    }

    /// Whether null is allowed, by `type`, by `nullable`, by `enum` or by a branch.
    func isNullable(_ nodes: [Node]) throws(GeneratorError) -> Bool {
        var (pending, seen): ([Node], Set<String>) = (nodes, [])
        while let node = pending.popLast() {
            guard seen.insert(node.pointer).inserted else { continue }
            if node.value["nullable"] == true || node.types.contains("null") || node.value["const"] == .null
                || node.value["enum"]?.array?.contains(.null) == true
            {
                return true
            }
            pending += node.branches + (node["allOf"]?.elements ?? []) + (try target(of: node).map { [$0] } ?? [])
        }
        return false
    }
}
