import Foundation

/// A `Convertible` model. The engine reads and writes its fields where they are stored; this calls its hooks.
///
/// JSON is applied on top of the model that a property holds already. Hooks are called on the model where it is
/// stored, so that they see the properties that were read before. They run in the order of the properties and only for
/// sound JSON, so a call is read in one pass only as long as it meets none.
final class ConvertibleModel<Model: Convertible>: CodecRules {
    private let isClass: Bool = Model.self is AnyClass
    private let isReflectable: Bool = TypeLayout.of(Model.self)?.isStripped == false
    @exclusivity(unchecked) private var plan: ModelPlan = ModelPlan(
        for: Model.self, generation: ModelRegistry.generation)
    /// The call in which the plan was last found to be up to date.
    @exclusivity(unchecked) private var planCall: Int = 0

    @inline(__always)
    private func plan(inCall call: Int) -> ModelPlan {
        renewPlan(inCall: call)
        return plan
    }

    @inline(__always)
    private func renewPlan(inCall call: Int) {
        guard planCall != call else { return }
        let generation: Int = ModelRegistry.generation
        if plan.generation != generation { plan = ModelPlan(for: Model.self, generation: generation) }
        planCall = call
    }

    // MARK: Reading

    func read(at cursor: Cursor) throws(ReadFailure) -> Model {
        guard cursor.kind == .object, cursor.converts else { return try cursor.model() }
        var model: Model = Model()
        try fill(&model, at: cursor)
        return model
    }

    func update(_ model: inout Model, at cursor: Cursor) throws(ReadFailure) {
        guard cursor.kind == .object else {
            model = try cursor.model()
            return
        }
        guard isClass else { return try fill(&model, at: cursor) }
        guard type(of: model) == Model.self else {
            let codec: AnyCodec = cursor.context.catalog.anyLooseCodec(for: type(of: model))
            model = try codec.readAny(at: cursor, over: model) as? Model ?? model
            return
        }
        // An update from outside `Convertible` may yet fail, and so must leave the old instance as it is.
        var target: Model = cursor.context.isUpdate ? copy(of: model) : model
        try fill(&target, at: cursor)
        model = target
    }

    var isScanned: Bool { true }

    func scan(into slot: UnsafeMutablePointer<Model>, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) -> Bool
    {
        guard mode.converts, let stored = try open(in: pass) else { return false }
        slot.initialize(to: Model())
        do { try fill(slot, by: stored, from: pass, mode: mode) } catch {
            slot.deinitialize(count: 1)
            throw error
        }
        return true
    }

    func scan(over model: UnsafeMutablePointer<Model>, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure)
        -> Bool
    {
        guard !isClass || type(of: model.pointee) == Model.self, let stored = try open(in: pass) else { return false }
        try fill(model, by: stored, from: pass, mode: mode)
        return true
    }

    /// Opens the object here if no hook wants to see it, and gives the fields. The plan keeps them for the rest of the call.
    @inline(__always)
    private func open(in pass: OnePass) throws(ReadFailure) -> Unmanaged<BoundTable>? {
        renewPlan(inCall: pass.callNumber)
        let stored: Unmanaged<BoundTable>? = Unmanaged.passUnretained(plan)._withUnsafeGuaranteedRef {
            $0.storedWithoutHooks.map(Unmanaged.passUnretained)
        }
        if stored == nil, pass.byte == .openBrace, !plan.properties.isEmpty { try pass.meetHook() }
        return stored?._withUnsafeGuaranteedRef { $0.open(in: pass) } == true ? stored : nil
    }

    @inline(__always)
    private func fill(
        _ model: UnsafeMutablePointer<Model>, by stored: Unmanaged<BoundTable>, from pass: OnePass, mode: Cursor.Mode
    ) throws(ReadFailure) {
        let storage: UnsafeMutableRawPointer = Unmanaged.passUnretained(plan)._withUnsafeGuaranteedRef {
            $0.storage(of: model)
        }
        stored._withUnsafeGuaranteedRef { $0.read(into: storage, from: pass, mode: mode) }
        try pass.checkCall()
    }

    private func copy(of model: Model) -> Model {
        let (old, new): (Instance<Model>, Instance<Model>) = (Instance(model), Instance(Model()))
        for field in TypeLayout.of(Model.self)?.fields ?? [] where Property(field)?.isAccessible == true {
            new.copy(field, from: old)
        }
        return new.model
    }

    @inline(__always)
    private func fill(_ model: UnsafeMutablePointer<Model>, at cursor: Cursor) throws(ReadFailure) {
        let plan: ModelPlan = plan(inCall: cursor.callNumber)
        guard let stored = plan.storedWithoutHooks else { return try fillWithHooks(model, by: plan, at: cursor) }
        try stored.read(into: plan.storage(of: model), at: cursor)
    }

    @inline(never)
    private func fillWithHooks(_ model: UnsafeMutablePointer<Model>, by plan: ModelPlan, at cursor: Cursor)
        throws(ReadFailure)
    {
        guard isReflectable else { throw cursor.context.end(unreflectable: Model.self) }
        guard !plan.properties.isEmpty else { return }
        try cursor.context.meetHook()
        try cursor.context.enter()
        defer { cursor.context.leave() }
        let (json, fields, stored): ([String: Any], [Field], BoundTable) = begin(model, by: plan, at: cursor)
        if plan.modelValue == nil, plan.ownHooks.isDisjoint(with: [.modelValue, .modelType]) {
            try stored.read(into: plan.storage(of: model), at: cursor)
        } else {
            try readThroughHooks(fields, of: stored, into: model, by: plan, at: cursor)
        }
        if let error = cursor.context.finalError { throw ReadFailure(error) }
        if plan.ownHooks.contains(.didRead) {
            model.pointee.kj_didConvertToModel(from: json)
            plan.didCall(.didRead)
        }
    }

    // These two are not inlined, since their temporaries would lie on the stack at each level of nesting.

    /// Runs the hooks that come before any value is read.
    @inline(never)
    private func begin(_ model: UnsafeMutablePointer<Model>, by plan: ModelPlan, at cursor: Cursor) -> (
        json: [String: Any], fields: [Field], stored: BoundTable
    ) {
        let json: [String: Any] =
            plan.ownHooks.isDisjoint(with: [.willRead, .didRead]) ? [:] : cursor.boxed as? [String: Any] ?? [:]
        if plan.ownHooks.contains(.willRead) {
            model.pointee.kj_willConvertToModel(from: json)
            plan.didCall(.willRead)
        }
        let (fields, stored): ([Field], BoundTable) = plan.fields(
            in: cursor.context.catalog, readingFrom: { model.pointee.kj_modelKey(from: $0) })
        return (json, fields, stored)
    }

    @inline(never)
    private func readThroughHooks(
        _ fields: [Field], of stored: BoundTable, into model: UnsafeMutablePointer<Model>, by plan: ModelPlan,
        at cursor: Cursor
    ) throws(ReadFailure) {
        var position: Int = 0
        cursor.document.mark(cursor.node, as: .opened)
        let context: DecodingContext = cursor.context
        for (property, number) in zip(plan.properties, fields.indices) where context.finalError == nil {
            let sent: Cursor? = cursor.value(underAnyOf: fields[number].keys)
            let filtered: Cursor? = try filter(sent, for: property, of: model, by: plan, in: cursor)
            guard property.isAccessible else { continue }
            defer { position += 1 }
            // A hook that turns a value down is no fault of the JSON.
            if sent != nil, filtered == nil { continue }
            var value: Cursor? = filtered
            if let filtered { value = try typed(filtered, for: property, of: model, by: plan) }
            stored.read(position, into: plan.storage(of: model), from: value, in: cursor)
        }
    }

    /// What `kj_modelValue` makes of a value.
    private func filter(
        _ sent: Cursor?, for property: Property, of model: UnsafeMutablePointer<Model>, by plan: ModelPlan,
        in object: Cursor
    )
        throws(ReadFailure) -> Cursor?
    {
        guard plan.ownHooks.contains(.modelValue) || plan.modelValue != nil else { return sent }
        let offered: Any? = sent?.boxed
        let answer: Any?
        if plan.ownHooks.contains(.modelValue) {
            answer = model.pointee.kj_modelValue(from: offered, property)
            plan.didCall(.modelValue)
        } else {
            answer = plan.modelValue?(offered, property)
        }
        guard let answer = unwrapped(answer) else { return nil }
        // A value that is handed back is still read from the text, where its numbers have every digit.
        if let offered, isUnchanged(answer, offered) { return sent }
        return try (sent ?? object).replaced(by: answer, under: sent == nil ? property.name : nil)
    }

    /// The value as the models that `kj_modelType` names, if it names any and the value is not what the property holds.
    private func typed(
        _ value: Cursor, for property: Property, of model: UnsafeMutablePointer<Model>, by plan: ModelPlan
    )
        throws(ReadFailure) -> Cursor
    {
        guard plan.ownHooks.contains(.modelType) else { return value }
        let boxed: Any = value.boxed
        let isUntyped: Bool = property.dataType == [Any].self || property.dataType == [String: Any].self
        guard !value.source.hasOriginals || isUntyped || type(of: boxed) != property.dataType else { return value }
        let named: Convertible.Type? = model.pointee.kj_modelType(from: boxed, property)
        plan.didCall(.modelType)
        guard let named, value.entry.isContainer else { return value }
        // An object that no property takes as a model leaves the property as it is, like any value that does not fit.
        return try value.replaced(by: value.models(of: named, for: LooseShape(of: property.dataType)) ?? Unfit())
    }

    // MARK: Writing

    func write(_ model: Model, to output: Output) throws {
        guard isClass else { return try writeFields(of: model, to: output) }
        guard type(of: model) == Model.self else {
            return try output.context.catalog.anyLooseCodec(for: type(of: model)).write(any: model, to: output)
        }
        try output.writing(instance: model) { try writeFields(of: model, to: output) }
    }

    private func writeFields(of model: Model, to output: Output) throws {
        let catalog: Catalog = output.context.catalog
        let (plan, start): (ModelPlan, Int) = (plan(inCall: output.context.number), try output.openWithDistinctKeys())
        guard isReflectable else { throw output.context.end(CallContext.unreflectable(Model.self), at: output.node) }
        guard !plan.properties.isEmpty else { return }
        model.kj_willConvertToJSON()
        let (fields, stored): ([Field], BoundTable) = plan.fields(
            in: catalog, writingTo: { model.kj_JSONKey(from: $0) })
        try withUnsafePointer(to: model) { pointer in
            guard plan.jsonValue == nil, !plan.repeatsWrittenKeys,
                plan.ownHooks.isDisjoint(with: [.jsonValue, .didWrite])
            else {
                return try writeWithHooks(pointer, fields, by: plan, to: output, from: start)
            }
            try stored.write(from: plan.storage(of: pointer), to: output)
        }
    }

    @inline(never)
    private func writeWithHooks(
        _ model: UnsafePointer<Model>, _ fields: [Field], by plan: ModelPlan, to output: Output, from start: Int
    ) throws {
        let (context, tellsResult): (EncodingContext, Bool) = (output.context, plan.ownHooks.contains(.didWrite))
        let notesNumbers: Bool = tellsResult && context.nativeNumbers == nil
        if notesNumbers { context.nativeNumbers = [:] }
        defer { if notesNumbers { context.nativeNumbers = nil } }
        var members: [(key: String, value: Any)] = []
        for (property, field) in zip(plan.properties, fields) {
            func load<Value>(_ type: Value.Type) -> Any {
                (plan.storage(of: model) + property.offset).assumingMemoryBound(to: type).pointee
            }
            var value: Any? = property.isAccessible ? unwrapped(_openExistential(property.type, do: load)) : nil
            if plan.ownHooks.contains(.jsonValue) {
                value = model.pointee.kj_JSONValue(from: value, property)
                plan.didCall(.jsonValue)
            } else if let setting = plan.jsonValue {
                value = setting(value, property)
            }
            guard let value = unwrapped(value) else { continue }
            if plan.repeatsWrittenKeys {
                // Of two properties with one key the last is written.
                members = members.filter { $0.key != field.firstKey } + [(field.firstKey, value)]
            } else {
                try output.write(member: field.firstKey) { try $0.write(loosely: value) }
            }
        }
        for (key, value) in members { try output.write(member: key) { try $0.write(loosely: value) } }
        guard tellsResult else { return }
        model.pointee.kj_didConvertToJSON(json: try context.native(members: (output, start)) as? [String: Any] ?? [:])
        plan.didCall(.didWrite)
    }
}
