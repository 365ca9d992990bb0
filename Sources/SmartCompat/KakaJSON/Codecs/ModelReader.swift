import Foundation

/// Reads an object into a model step by step: with hooks, with diagnostics, or from a dictionary.
struct ModelReader<Model: Convertible> {
    /// Hooks are called on the model where it is stored, so that they see the properties that were read before.
    let model: UnsafeMutablePointer<Model>
    let plan: ModelPlan
    let workspace: Workspace

    @inline(never)
    func read(_ object: Input) {
        guard !plan.fields.isEmpty else { return }
        let mark: Int = workspace.natives.count
        defer { workspace.forgetNatives(from: mark) }
        let json: [String: Any] = plan.ownHooks.isDisjoint(with: [.willRead, .didRead]) ? [:] : dictionary(object)
        if plan.ownHooks.contains(.willRead) {
            model.pointee.kj_willConvertToModel(from: json)
            plan.didCall(.willRead)
        }
        if plan.candidates.isEmpty { plan.setKeys(ModelRegistry.keys(of: Model.self, for: .reading, ask: askKeys)) }
        let asksValues: Bool = plan.modelValue != nil || !plan.ownHooks.isDisjoint(with: [.modelValue, .modelType])
        if !asksValues, workspace.trail == nil, let node = object.node, workspace.document.isScannable(node) {
            plan.fillDirectly(model, from: node, in: workspace)
        } else {
            var finder: KeyFinder = KeyFinder(in: object, of: workspace)
            for position in plan.fields.indices where !workspace.hasFailed {
                if !asksValues, plan.storePlainly(position, from: finder.members, in: model) { continue }
                let found: (key: String, value: Input)? = finder.find(plan.candidates[position])
                workspace.trail?.push(.key(found?.key ?? plan.candidates[position][0].key))
                read(plan.fields[position], from: found?.value)
                workspace.trail?.pop()
            }
        }
        if plan.ownHooks.contains(.didRead), !workspace.hasFailed {
            model.pointee.kj_didConvertToModel(from: json)
            plan.didCall(.didRead)
        }
    }

    private func dictionary(_ object: Input) -> [String: Any] {
        workspace.nativeMembers(of: object) ?? workspace.box(object) as? [String: Any] ?? [:]
    }

    private func askKeys() -> [[String]] {
        plan.fields.map { field in
            let answer: ModelPropertyKey = model.pointee.kj_modelKey(from: field.property)
            return (answer as? String).map { [$0] } ?? answer as? [String] ?? []
        }
    }

    private func read(_ field: ModelPlan.Field, from found: Input?) {
        let filtered: Input? = filter(found, for: field.property)
        guard let codec = field.codec?.takeUnretainedValue() else { return }
        guard let input = filtered else {
            // A hook that turns a value down is no fault of the JSON.
            if found == nil { workspace.report(nil, for: codec, action: .keptInitialValue) }
            return
        }
        // The runtime gave this offset for a strong field of the codec's type.
        let slot: UnsafeMutableRawPointer = plan.storage(at: model) + field.property.offset
        let isStored: Bool
        if let type = modelType(for: input, field.property), workspace.isObject(input) || workspace.isList(input) {
            let models: Any? = workspace.models(of: type, from: input, holding: codec.holding)
            isStored = workspace.input(models).map { codec.assign($0, to: slot, in: workspace) } ?? false
        } else if let node = input.node, codec.plain.store(node, of: workspace.document, in: slot, isEmpty: false) {
            isStored = true
        } else {
            isStored = codec.assign(input, to: slot, in: workspace)
        }
        if !isStored { workspace.report(input, for: codec, action: .keptInitialValue) }
    }

    /// What `kj_modelValue` makes of a value.
    private func filter(_ found: Input?, for property: Property) -> Input? {
        guard plan.ownHooks.contains(.modelValue) || plan.modelValue != nil else { return found }
        let offered: Any? = found.map(workspace.box)
        let answer: Any?
        if plan.ownHooks.contains(.modelValue) {
            answer = model.pointee.kj_modelValue(from: offered, property)
            plan.didCall(.modelValue)
        } else {
            answer = plan.modelValue?(offered, property)
        }
        // A value that is handed back is still read from the text, where its numbers have every digit.
        if found?.node != nil, let offered, let answer, isUnchanged(answer, offered) { return found }
        return workspace.input(answer)
    }

    /// The type that `kj_modelType` names, unless the value is already what the property holds.
    private func modelType(for input: Input, _ property: Property) -> Convertible.Type? {
        guard plan.ownHooks.contains(.modelType) else { return nil }
        let value: Any = workspace.box(input)
        let isUntyped: Bool = property.dataType == [Any].self || property.dataType == [String: Any].self
        guard input.node != nil || isUntyped || type(of: value) != property.dataType else { return nil }
        defer { plan.didCall(.modelType) }
        return model.pointee.kj_modelType(from: value, property)
    }
}

/// Whether `answer` is the very number, string, array or dictionary that was boxed as `offered`, which is still alive.
private func isUnchanged(_ answer: Any, _ offered: Any) -> Bool {
    // Equal bits mean equal contents, since a collection that is edited while shared gets new storage.
    func hasSameBits<Value>(_ type: Value.Type) -> Bool {
        guard let left = answer as? Value, let right = offered as? Value else { return false }
        return withUnsafePointer(to: left) { left in
            withUnsafePointer(to: right) { memcmp(left, $0, MemoryLayout<Value>.size) == 0 }
        }
    }
    let type: Any.Type = Swift.type(of: offered)
    guard Swift.type(of: answer) == type else { return false }
    if type == String.self { return hasSameBits(String.self) }
    if type == [Any].self { return hasSameBits([Any].self) }
    if type == [String: Any].self { return hasSameBits([String: Any].self) }
    return type == NSNull.self || answer as? NSNumber === offered as? NSNumber
}

extension Workspace {
    /// The array of models, dictionary of them or one model that a value stands for; nil if it has another shape.
    fileprivate func models(of type: Convertible.Type, from input: Input, holding: Codec.Holding) -> Any? {
        func list<Model: Convertible>(of type: Model.Type, from input: Input) -> Any? {
            codec(for: [Model].self).convert(input, in: self)
        }
        if isList(input) { return list(of: type, from: input) }
        let single: Codec = anyCodec(for: type)
        guard holding != .oneModel, let members = members(of: input),
            holding == .modelsByKey || (!members.isEmpty && members.allSatisfy { isObject($0.value) })
        else { return single.boxedValue(from: input, in: self) }
        var result: [String: Any] = [:]
        for (key, member) in members where !isNull(member) {
            trail?.push(.key(key), isData: true)
            defer { trail?.pop() }
            guard let value = isList(member) ? list(of: type, from: member) : single.boxedValue(from: member, in: self)
            else { return nil }
            result[key] = value
        }
        return result
    }
}
