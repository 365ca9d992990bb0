/// Looks the keys of a model's properties up in one object.
struct KeyFinder {
    /// One key that a property may be under.
    struct Candidate {
        let key: String
        /// The steps to take if the key itself is absent; nil if it is no path. The empty key has no steps.
        let steps: [String]?

        init(_ key: String) {
            self.key = key
            steps = key.isEmpty || key.utf8.contains(0x2E) ? key.split(separator: ".").map(String.init) : nil
        }
    }

    /// The object, if it is a native one.
    let members: [String: Any]?
    private let object: Input
    private let workspace: Workspace
    /// The members of an object of the document that is not to be scanned.
    private let index: [String: Int]?
    private var cursor: Int

    init(in object: Input, of workspace: Workspace) {
        (self.object, self.workspace, cursor) = (object, workspace, (object.node ?? 0) + 1)
        members = workspace.nativeMembers(of: object)
        index = object.node.flatMap { workspace.document.isScannable($0) ? nil : workspace.document.members(of: $0) }
    }

    /// The first candidate that is present, even if it is null.
    mutating func find(_ candidates: [Candidate]) -> (key: String, value: Input)? {
        for candidate in candidates {
            if let found = member(candidate.key) ?? candidate.steps.flatMap(follow) { return (candidate.key, found) }
        }
        return nil
    }

    private mutating func member(_ key: String) -> Input? {
        guard let node = object.node else { return workspace.input(members?[key]) }
        if let index { return index[key].map(Input.init(node:)) }
        let document: Document = workspace.document
        return key.withBytes { document.value(forKey: $0, in: node, cursor: &cursor) }.map(Input.init(node:))
    }

    private func member(_ key: String, of object: Input) -> Input? {
        if let node = object.node { return workspace.document.value(forKey: key, in: node).map(Input.init(node:)) }
        return workspace.input(workspace.nativeMembers(of: object)?[key])
    }

    private func element(_ position: Int, of list: Input) -> Input? {
        if let node = list.node {
            guard position >= 0, position < workspace.document[node].count else { return nil }
            return workspace.document.elements(of: node).dropFirst(position).first { _ in true }.map(Input.init(node:))
        }
        guard case .list(let elements) = workspace.content(of: list), elements.indices.contains(position) else {
            return nil
        }
        return workspace.input(elements[position])
    }

    /// The value at the end of a path, or the scalar that ends it early.
    private func follow(_ steps: [String]) -> Input? {
        var current: Input? = object
        for step in steps {
            guard let container = current else { break }
            if workspace.isObject(container) {
                current = member(step, of: container)
            } else if workspace.isList(container) {
                current = Int(step).flatMap { element($0, of: container) }
            }
        }
        return current
    }
}
