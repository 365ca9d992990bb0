import Foundation

/// A value to convert: a node of the workspace's document, or one of its native values. So one set of rules serves text
/// and dictionaries, and passing a value on costs nothing.
struct Input {
    /// A node, or the complement of a position in `Workspace.natives`.
    fileprivate let handle: Int

    init(node: Int) { handle = node }
    fileprivate init(native position: Int) { handle = ~position }

    var node: Int? { handle >= 0 ? handle : nil }

    /// The elements of an array or set.
    struct Elements {
        let count: Int
        let first: Input
    }
}

extension Workspace {
    /// Nil for an optional that is nil. The input is valid until the model that is being read is complete.
    func input(_ value: Any?) -> Input? { Boxed(value).map { input($0) } }

    func input(_ boxed: Boxed) -> Input {
        natives.append(boxed)
        return Input(native: natives.count - 1)
    }

    @inline(__always)
    func forgetNatives(from mark: Int) {
        if natives.count > mark { natives.removeSubrange(mark...) }
    }

    /// Nil for a node.
    func native(_ input: Input) -> Boxed? { input.node == nil ? natives[~input.handle] : nil }

    /// Nil unless the input is a native object.
    func nativeMembers(of input: Input) -> [String: Any]? {
        guard input.node == nil, case .object(let members) = natives[~input.handle].content else { return nil }
        return members
    }

    /// For a container of the document, an empty one of its kind.
    func content(of input: Input) -> Boxed.Content {
        input.node.map { Boxed.Content(document.shallowValue(at: $0)) } ?? natives[~input.handle].content
    }

    @inline(__always)
    func isNull(_ input: Input) -> Bool {
        input.node.map { document[$0].kind == .null } ?? content(of: input).isNull
    }

    @inline(__always)
    func isObject(_ input: Input) -> Bool {
        if let node = input.node { return document[node].kind == .object }
        if case .object = content(of: input) { return true }
        return false
    }

    func isList(_ input: Input) -> Bool {
        if let node = input.node { return document[node].kind == .array }
        if case .list = content(of: input) { return true }
        return false
    }

    @inline(__always)
    func elements(of input: Input) -> Input.Elements? {
        guard let node = input.node else { return nativeElements(of: input) }
        guard document[node].kind == .array else { return nil }
        return Input.Elements(count: document[node].count, first: Input(node: node &+ 1))
    }

    private func nativeElements(of input: Input) -> Input.Elements? {
        guard case .list(let elements) = content(of: input) else { return nil }
        let first: Input = Input(native: natives.count)
        for element in elements { natives.append(Boxed(element) ?? Boxed(opened: NSNull())) }
        return Input.Elements(count: elements.count, first: first)
    }

    /// The next of some `Elements`. What follows the last is not to be used.
    @inline(__always)
    func element(after input: Input) -> Input {
        input.node.map { Input(node: document.node(after: $0)) } ?? Input(native: ~input.handle &+ 1)
    }

    /// The members of an object. Of repeated keys the first counts.
    func members(of input: Input) -> [(key: String, value: Input)]? {
        guard let node = input.node else {
            guard let members = nativeMembers(of: input) else { return nil }
            return members.keys.sorted().map { ($0, self.input(Boxed(members[$0]) ?? Boxed(opened: NSNull()))) }
        }
        guard document[node].kind == .object else { return nil }
        guard document.isScannable(node) else {
            return document.members(of: node).sorted { $0.value < $1.value }.map { ($0.key, Input(node: $0.value)) }
        }
        return document.keys(of: node).compactMap { key in
            document.isRepeat(key, in: node) ? nil : (document.string(at: key), Input(node: key + 1))
        }
    }

    /// Records what became of a value, which is nil for a missing key, if diagnostics are wanted.
    func report(_ input: Input?, for codec: Codec, action: SmartDiagnostic.Action) {
        guard let trail, !hasFailed else { return }
        trail.add(input.map(content(of:)), for: codec, action: action)
    }
}
