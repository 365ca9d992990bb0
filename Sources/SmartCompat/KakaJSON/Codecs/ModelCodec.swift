/// A `Convertible` model. JSON is applied on top of the model that a property holds already.
final class ModelCodec<Model: Convertible>: TypedCodec<Model> {
    @exclusivity(unchecked) private var knownPlan: ModelPlan?
    /// `knownPlan` once it is direct, which it then stays. Using it retains nothing.
    @exclusivity(unchecked) private var directPlan: Unmanaged<ModelPlan>?
    private let isClass: Bool = Model.self is AnyClass

    override init() {
        super.init()
        (role, emitsItself) = (.model, true)
    }

    override func convert(_ input: Input, in workspace: Workspace) -> Model? {
        guard workspace.isObject(input) else { return cast(input, in: workspace) }
        var model: Model = Model()
        withUnsafeMutablePointer(to: &model) { fill($0, from: input, in: workspace) }
        return model
    }

    override func cast(_ input: Input, in workspace: Workspace) -> Model? { workspace.native(input)?.value as? Model }

    override func element(from input: Input, in workspace: Workspace) -> Model? {
        guard hasFields(in: workspace) else { return cast(input, in: workspace) }
        return workspace.openingText(input) { convert($0, in: workspace) }
    }

    override func update(_ target: inout Model, from input: Input, in workspace: Workspace) -> Bool {
        guard workspace.isObject(input) else { return super.update(&target, from: input, in: workspace) }
        return withUnsafeMutablePointer(to: &target) { assign(input, to: $0, in: workspace) }
    }

    override func assign(_ input: Input, to slot: UnsafeMutableRawPointer, in workspace: Workspace) -> Bool {
        guard workspace.isObject(input) else { return super.assign(input, to: slot, in: workspace) }
        if let subclass = subclassCodec(at: slot, in: workspace) {
            return subclass.assign(input, to: slot, in: workspace)
        }
        fill(slot, from: input, in: workspace)
        return true
    }

    override func initialize(
        _ slot: UnsafeMutableRawPointer, from input: Input, converting: Bool, in workspace: Workspace
    ) -> Bool {
        guard converting, workspace.isObject(input), hasFields(in: workspace) else {
            return super.initialize(slot, from: input, converting: converting, in: workspace)
        }
        slot.assumingMemoryBound(to: Model.self).initialize(to: Model())
        fill(slot, from: input, in: workspace)
        return true
    }

    override func emit(_ value: Model, in workspace: Workspace) -> Emitted? {
        var model: Model = value
        return withUnsafeMutablePointer(to: &model) { slot in
            if let subclass = subclassCodec(at: slot, in: workspace) { return subclass.emit(at: slot, in: workspace) }
            let plan: ModelPlan = plan(in: workspace)
            guard isReflectable(in: workspace), workspace.enter() else { return nil }
            defer { workspace.leave() }
            return ModelWriter(model: slot, plan: plan, workspace: workspace).write()
        }
    }

    @inline(__always)
    private func hasFields(in workspace: Workspace) -> Bool { directPlan != nil || !plan(in: workspace).fields.isEmpty }

    @inline(never)
    private func plan(in workspace: Workspace) -> ModelPlan {
        if let knownPlan { return knownPlan }
        let plan: ModelPlan = ModelPlan(for: type, in: workspace)
        knownPlan = plan
        return plan
    }

    /// The codec of the object's own class, if that is a subclass. A reference is stored alike whatever its class.
    @inline(__always)
    private func subclassCodec(at slot: UnsafeMutableRawPointer, in workspace: Workspace) -> Codec? {
        guard isClass else { return nil }
        let actual: Any.Type = Swift.type(of: slot.assumingMemoryBound(to: Model.self).pointee)
        return actual == type ? nil : workspace.anyCodec(for: actual)
    }

    @inline(__always)
    private func fill(_ slot: UnsafeMutableRawPointer, from object: Input, in workspace: Workspace) {
        guard workspace.enter() else { return }
        if let directPlan, workspace.trail == nil, let node = object.node, workspace.document.isScannable(node) {
            directPlan._withUnsafeGuaranteedRef { $0.fillDirectly(slot, from: node, in: workspace) }
        } else {
            fillByReader(slot, from: object, in: workspace)
        }
        workspace.leave()
    }

    @inline(never)
    private func fillByReader(_ slot: UnsafeMutableRawPointer, from object: Input, in workspace: Workspace) {
        guard isReflectable(in: workspace) else { return }
        let plan: ModelPlan = plan(in: workspace)
        ModelReader(model: slot.assumingMemoryBound(to: Model.self), plan: plan, workspace: workspace).read(object)
        if plan.isDirect { directPlan = .passUnretained(plan) }
    }

    private func isReflectable(in workspace: Workspace) -> Bool {
        if Runtime.isTrusted { return true }
        workspace.fail(
            String(describing: type), because: "This Swift runtime does not tell where properties are stored")
        return false
    }
}
