/// What is worked out once about a model type: its fields, their keys and codecs, and the hooks that must be called.
final class ModelPlan {
    typealias Hooks = ModelRegistry.Hooks

    struct Field {
        let property: Property
        /// Nil for storage that must be left alone. The workspace owns the codec, which may own this plan.
        let codec: Unmanaged<Codec>?
    }

    /// A field as the direct loop needs it, with nothing to retain.
    private struct Step {
        /// The first key to try, in memory that the plan owns.
        let key: Bytes
        let offset: Int
        let codec: Unmanaged<Codec>
        let position: Int
        let plain: PlainKind
        /// Whether there is more to try when `key` is absent.
        let hasAlternatives: Bool
    }

    let fields: [Field]
    let isClass: Bool
    /// The keys of each field; empty until the model is first read.
    @exclusivity(unchecked) private(set) var candidates: [[KeyFinder.Candidate]] = []
    /// The key of each field; empty until the model is first written.
    var writtenKeys: [String] = [] {
        didSet { repeatsWrittenKeys = Set(writtenKeys).count < writtenKeys.count }
    }
    private(set) var repeatsWrittenKeys: Bool = false
    /// The hooks that are the model's own, or not yet known to be defaults.
    @exclusivity(unchecked) private(set) var ownHooks: Hooks = []
    /// Whether reading needs no value in a box.
    @exclusivity(unchecked) private(set) var isDirect: Bool = false
    /// What the default value hooks would ask.
    let modelValue: ModelValueConfig?
    let jsonValue: JSONValueConfig?

    private let type: Any.Type
    @exclusivity(unchecked) private var untriedHooks: Hooks = .all
    @exclusivity(unchecked) private var steps: UnsafeMutableBufferPointer<Step> = .init(start: nil, count: 0)

    init(for type: Any.Type, in workspace: Workspace) {
        self.type = type
        isClass = type is AnyClass
        fields = ((Metadata.type(type) as? ModelType)?.properties ?? []).map { property in
            Field(
                property: property,
                codec: property.isAccessible ? .passUnretained(workspace.anyCodec(for: property.type)) : nil)
        }
        modelValue = ModelRegistry.setting(for: type) { $0.modelValue }
        jsonValue = ModelRegistry.setting(for: type) { $0.jsonValue }
        refreshHooks()
    }

    deinit {
        for step in steps { step.key.deallocate() }
        steps.deallocate()
    }

    /// The address that offsets count from: that of the struct, or of the object that the slot refers to.
    @inline(__always)
    func storage(at slot: UnsafeMutableRawPointer) -> UnsafeMutableRawPointer {
        isClass ? slot.load(as: UnsafeMutableRawPointer.self) : slot
    }

    /// Learns, after the first call of a hook, whether it was the default.
    func didCall(_ hook: Hooks) {
        if untriedHooks.remove(hook) != nil { refreshHooks() }
    }

    private func refreshHooks() {
        ownHooks = Hooks.all.subtracting(ModelRegistry.defaultHooks(of: type))
        isDirect =
            !candidates.isEmpty && modelValue == nil
            && ownHooks.isDisjoint(with: [.willRead, .modelValue, .modelType, .didRead])
    }

    /// Takes what `kj_modelKey` answered for each field. Called once.
    func setKeys(_ keys: [[String]]) {
        candidates = zip(keys, fields).map { keys, field in
            (keys.contains(field.property.name) ? keys : keys + [field.property.name]).map(KeyFinder.Candidate.init)
        }
        let list: [Step] = fields.enumerated().compactMap { position, field in
            guard let codec = field.codec, let first = candidates[position].first else { return nil }
            let key: UnsafeMutableBufferPointer<UInt8> = .allocate(capacity: first.key.utf8.count)
            _ = key.initialize(from: first.key.utf8)
            return Step(
                key: Bytes(key), offset: field.property.offset, codec: codec, position: position,
                plain: codec.takeUnretainedValue().plain,
                hasAlternatives: candidates[position].count > 1 || first.steps != nil)
        }
        steps = .allocate(capacity: list.count)
        _ = steps.initialize(from: list)
        refreshHooks()
    }

    /// Reads a scannable object into the model in `slot`, with no hook and no diagnostics.
    func fillDirectly(_ slot: UnsafeMutableRawPointer, from object: Int, in workspace: Workspace) {
        let document: Document = workspace.document
        let storage: UnsafeMutableRawPointer = storage(at: slot)
        var cursor: Int = object &+ 1
        for step in steps {
            guard
                let node = document.value(forKey: step.key, in: object, cursor: &cursor)
                    ?? (step.hasAlternatives ? alternative(at: step.position, in: object, of: workspace) : nil)
            else { continue }
            // The runtime gave this offset for a strong field of the codec's type.
            let field: UnsafeMutableRawPointer = storage + step.offset
            if step.plain.store(node, of: document, in: field, isEmpty: false) { continue }
            _ = step.codec._withUnsafeGuaranteedRef { $0.assign(Input(node: node), to: field, in: workspace) }
        }
    }

    /// Stores a field whose first key has a value of the field's own plain type. False says nothing.
    func storePlainly(_ position: Int, from members: [String: Any]?, in slot: UnsafeMutableRawPointer) -> Bool {
        guard let members, let plain = fields[position].codec?._withUnsafeGuaranteedRef({ $0.plain }), plain != .other,
            let value = members[candidates[position][0].key]
        else { return false }
        return plain.store(value, in: storage(at: slot) + fields[position].property.offset)
    }

    @inline(never)
    private func alternative(at position: Int, in object: Int, of workspace: Workspace) -> Int? {
        var finder: KeyFinder = KeyFinder(in: Input(node: object), of: workspace)
        return finder.find(candidates[position])?.value.node
    }
}
