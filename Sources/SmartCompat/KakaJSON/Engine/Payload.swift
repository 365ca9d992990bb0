/// What a caller hands in: JSON text, or dictionaries and arrays.
enum Payload {
    case text(Bytes)
    case native(Any)

    /// `type` may be a subclass of `Model`.
    func model<Model: Convertible>(_ type: Model.Type) -> Model? {
        func exact<Exact: Convertible>(_: Exact.Type) -> Model? { model(Exact.self) as? Model }
        if type != Model.self, let subclass = Runtime.opaque(type) as? any Convertible.Type { return exact(subclass) }
        return convert(to: type) { input, codec, workspace in
            workspace.isObject(input) ? codec.convert(input, in: workspace) : nil
        }
    }

    /// The models or enum cases in an array. `type` may be a subclass of `Element`.
    func elements<Element>(_ type: Element.Type) -> [Element] {
        func exact<Exact>(_: Exact.Type) -> [Element] { elements(Exact.self).compactMap { $0 as? Element } }
        guard type == Element.self else { return _openExistential(Runtime.opaque(type), do: exact) }
        return convert(to: [Element].self) { $1.convert($0, in: $2) } ?? []
    }

    func applied<Model: Convertible>(to model: Model) -> Model? {
        convert(to: Model.self) { input, codec, workspace in
            var model: Model = model
            return workspace.isObject(input) && codec.update(&model, from: input, in: workspace) ? model : nil
        }
    }

    @inline(__always)
    private func convert<Value>(to type: Value.Type, _ body: (Input, TypedCodec<Value>, Workspace) -> Value?) -> Value?
    {
        Workspace.run(for: type) { workspace in
            let codec: TypedCodec<Value> = workspace.codec(for: type)
            func convert(_ input: Input) -> Value? {
                let result: Value? = body(input, codec, workspace)
                if workspace.trail != nil, result == nil { workspace.report(input, for: codec, action: .failedModel) }
                return result
            }
            switch self {
            case .native(let value): return workspace.input(value).flatMap(convert)
            case .text(let text):
                do {
                    return try workspace.parsing(text, convert)
                } catch {
                    workspace.fail(String(describing: type), because: "The text is not JSON: \(error)")
                    return nil
                }
            }
        }
    }
}
