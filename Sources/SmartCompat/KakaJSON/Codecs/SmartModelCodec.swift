/// A `SmartCodableX` model inside a `Convertible` one. Its own coders do the work, so its own rules and keys apply.
final class SmartModelCodec<Model>: TypedCodec<Model> {
    override init() {
        super.init()
        (role, emitsItself) = (.model, true)
    }

    override func convert(_ input: Input, in workspace: Workspace) -> Model? {
        guard workspace.isObject(input), let type = type as? any Decodable.Type else {
            return cast(input, in: workspace)
        }
        guard workspace.enter() else { return nil }
        defer { workspace.leave() }
        func decode<Value: Decodable>(_ type: Value.Type) throws -> Model? {
            let tree: SmartValue = try tree(of: input, in: workspace)
            let result: (value: Value, diagnostics: [SmartDiagnostic]) = try decodeQuietly(
                type, from: tree, isReporting: workspace.trail != nil)
            for diagnostic in result.diagnostics { workspace.trail?.add(diagnostic) }
            return result.value as? Model
        }
        do { return try decode(type) } catch {
            workspace.trail?.refusal = .invalid
            return nil
        }
    }

    override func cast(_ input: Input, in workspace: Workspace) -> Model? { workspace.native(input)?.value as? Model }

    override func element(from input: Input, in workspace: Workspace) -> Model? {
        workspace.openingText(input) { convert($0, in: workspace) }
    }

    override func emit(_ value: Model, in workspace: Workspace) -> Emitted? {
        guard let value = value as? any Encodable, workspace.enter() else { return nil }
        defer { workspace.leave() }
        do { return .tree(try encodedTree(of: value, useMappedKeys: true)) } catch {
            workspace.fail(String(describing: type), because: "\(error)")
            return nil
        }
    }

    private func tree(of input: Input, in workspace: Workspace) throws -> SmartValue {
        if let node = input.node { return try workspace.document.value(at: node) }
        let document: Document = try DocumentBuilder.document(fromNative: workspace.box(input))
        defer { document.deallocate() }
        return try document.value(at: 0)
    }
}
