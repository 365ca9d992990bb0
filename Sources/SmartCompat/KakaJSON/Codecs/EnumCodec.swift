/// Converts to the enum's value type, and lets the enum choose its case.
final class EnumCodec<Value: ConvertibleEnum>: TypedCodec<Value> {
    override init() {
        super.init()
        (role, emitsItself) = (.enumeration, true)
    }

    override func convert(_ input: Input, in workspace: Workspace) -> Value? {
        guard !workspace.isNull(input), workspace.enter() else { return nil }
        defer { workspace.leave() }
        guard let raw = workspace.anyCodec(for: Value.kj_valueType).boxedValue(from: input, in: workspace) else {
            return nil
        }
        let result: Value? = Value.kj_convert(from: raw)
        if result == nil { workspace.trail?.refusal = .unknownCase }
        return result
    }

    override func emit(_ value: Value, in workspace: Workspace) -> Emitted? { workspace.emit(value.kj_value) }
}
