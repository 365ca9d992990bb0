import Foundation

extension Workspace {
    /// The value as hooks and `Any` properties get it: for a node, what `JSONSerialization` would give.
    func box(_ input: Input) -> Any {
        guard let node = input.node else { return native(input)?.value ?? NSNull() }
        guard document[node].isContainer else { return box(complete: node) }
        if boxedNodes.isEmpty { boxedNodes = [Any?](repeating: nil, count: document.node(after: root) - root) }
        if let known = boxedNodes[node - root] { return known }
        // Each container is boxed once however many hooks see it, and children come first, so depth costs no stack.
        for inner in (node..<document.node(after: node)).reversed()
        where document[inner].isContainer && boxedNodes[inner - root] == nil {
            boxedNodes[inner - root] = .some(box(container: inner))
        }
        return box(complete: node)
    }

    private func box(container node: Int) -> Any {
        guard document[node].kind == .object else { return document.elements(of: node).map(box(complete:)) }
        var members: [String: Any] = Dictionary(minimumCapacity: document[node].count)
        for key in document.keys(of: node) {
            let name: String = document.string(at: key)
            if let first = members.updateValue(box(complete: key + 1), forKey: name) { members[name] = first }
        }
        return members
    }

    /// A scalar, or a container that is boxed already.
    private func box(complete node: Int) -> Any {
        switch document[node].kind {
        case .null: NSNull()
        case .true, .false: NSNumber(value: document[node].kind == .true)
        case .number: document.number(at: node).object
        case .string: document.string(at: node)
        case .array, .object: boxedNodes[node - root] ?? NSNull()
        }
    }

    /// Whether the value can be handed to Foundation's bridging, which recurses with no guard, in the room that the
    /// stack guard keeps.
    func isSafeToBridge(_ input: Input) -> Bool {
        !(isObject(input) || isList(input)) || Boxed(opened: box(input)).isNested(within: 48)
    }
}
