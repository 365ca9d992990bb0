/// Turns one model into an object, in the order of its properties.
struct ModelWriter<Model: Convertible> {
    let model: UnsafeMutablePointer<Model>
    let plan: ModelPlan
    let workspace: Workspace

    func write() -> Emitted? {
        guard !plan.fields.isEmpty else { return .object([], native: nil) }
        let storage: UnsafeMutableRawPointer = plan.storage(at: model)
        if plan.isClass, !workspace.openObjects.insert(storage).inserted {
            workspace.fail(String(describing: Model.self), because: "The object holds itself, and JSON has no cycles")
            return nil
        }
        defer { if plan.isClass { workspace.openObjects.remove(storage) } }
        model.pointee.kj_willConvertToJSON()
        if plan.writtenKeys.isEmpty {
            plan.writtenKeys = ModelRegistry.keys(of: Model.self, for: .writing) {
                plan.fields.map { [model.pointee.kj_JSONKey(from: $0.property)] }
            }.flatMap { $0 }
        }
        var members: [(key: String, value: Emitted)] = []
        members.reserveCapacity(plan.fields.count)
        for (field, key) in zip(plan.fields, plan.writtenKeys) {
            workspace.trail?.push(.key(key))
            // The runtime gave this offset, and only a strong field has a codec to read it with.
            if let value = emit(field, at: storage + field.property.offset) {
                if plan.repeatsWrittenKeys { members.removeAll { $0.key == key } }
                members.append((key, value))
            }
            workspace.trail?.pop()
            if workspace.hasFailed { return nil }
        }
        guard plan.ownHooks.contains(.didWrite) else { return .object(members, native: nil) }
        let json: [String: Any] = Emitted.dictionary(members)
        model.pointee.kj_didConvertToJSON(json: json)
        plan.didCall(.didWrite)
        return .object(members, native: json)
    }

    private func emit(_ field: ModelPlan.Field, at slot: UnsafeMutableRawPointer) -> Emitted? {
        let codec: Codec? = field.codec?.takeUnretainedValue()
        if plan.ownHooks.contains(.jsonValue) {
            let answer: Any? = model.pointee.kj_JSONValue(from: codec?.boxedValue(at: slot), field.property)
            plan.didCall(.jsonValue)
            return workspace.emit(answer)
        }
        if let setting = plan.jsonValue { return workspace.emit(setting(codec?.boxedValue(at: slot), field.property)) }
        return codec?.plain.emit(at: slot) ?? codec?.emit(at: slot, in: workspace)
    }
}
