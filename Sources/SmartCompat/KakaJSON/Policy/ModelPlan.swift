/// What is worked out once about a `Convertible` type: its fields, their keys, and the hooks that must be called.
final class ModelPlan {
    typealias Hooks = ModelRegistry.Hooks

    /// The settings that the plan was made under.
    let generation: Int
    let properties: [Property]
    /// What the default value hooks would ask.
    let modelValue: ModelValueConfig?
    let jsonValue: JSONValueConfig?
    /// The hooks that are the model's own, or not yet known to be defaults.
    @exclusivity(unchecked) private(set) var ownHooks: Hooks

    private let type: Any.Type
    private let isClass: Bool
    @exclusivity(unchecked) private var untriedHooks: Hooks = .all
    @exclusivity(unchecked) private var reading: (fields: [Field], stored: BoundTable)?
    @exclusivity(unchecked) private var writing: (fields: [Field], stored: BoundTable)?
    @exclusivity(unchecked) private(set) var repeatsWrittenKeys: Bool = false

    init(for type: Any.Type, generation: Int) {
        (self.type, self.generation, isClass) = (type, generation, type is AnyClass)
        properties = (Metadata.type(type) as? ModelType)?.properties ?? []
        modelValue = ModelRegistry.setting(for: type) { $0.modelValue }
        jsonValue = ModelRegistry.setting(for: type) { $0.jsonValue }
        ownHooks = Hooks.all.subtracting(ModelRegistry.defaultHooks(of: type))
    }

    /// The address that offsets count from: that of the struct, or of the object that `model` refers to.
    @inline(__always)
    func storage(of model: UnsafeRawPointer) -> UnsafeMutableRawPointer {
        isClass ? model.load(as: UnsafeMutableRawPointer.self) : UnsafeMutableRawPointer(mutating: model)
    }

    /// Learns, after the first call of a hook, whether it was the default.
    func didCall(_ hook: Hooks) {
        if untriedHooks.remove(hook) != nil { ownHooks.subtract(ModelRegistry.defaultHooks(of: type)) }
    }

    /// The fields for reading, once their keys are known, if no hook has to be called.
    var storedWithoutHooks: BoundTable? {
        @inline(__always) get {
            modelValue == nil && ownHooks.isDisjoint(with: [.willRead, .modelValue, .modelType, .didRead])
                ? reading?.stored : nil
        }
    }

    /// The field of each property for reading, and those that can be stored. `ask` gives a property's keys.
    @inline(__always)
    func fields(in catalog: Catalog, readingFrom ask: (Property) -> ModelPropertyKey) -> (
        fields: [Field], stored: BoundTable
    ) {
        if let reading { return reading }
        let made: (fields: [Field], stored: BoundTable) = fields(for: .reading, in: catalog) { property in
            let answer: ModelPropertyKey = ask(property)
            let keys: [String] = (answer as? String).map { [$0] } ?? answer as? [String] ?? []
            return keys.contains(property.name) ? keys : keys + [property.name]
        }
        reading = made
        return made
    }

    /// The same for writing.
    @inline(__always)
    func fields(in catalog: Catalog, writingTo ask: (Property) -> String) -> (fields: [Field], stored: BoundTable) {
        if let writing { return writing }
        let made: (fields: [Field], stored: BoundTable) = fields(for: .writing, in: catalog) { [ask($0)] }
        (writing, repeatsWrittenKeys) = (made, Set(made.fields.map(\.firstKey)).count < made.fields.count)
        return made
    }

    @inline(never)
    private func fields(for direction: ModelRegistry.Direction, in catalog: Catalog, keys: (Property) -> [String])
        -> (fields: [Field], stored: BoundTable)
    {
        let answers: [[String]] = ModelRegistry.keys(of: type, for: direction) { properties.map(keys) }
        let fields: [Field] = zip(properties, answers).map { property, keys in
            // A key is written as it stands, whatever the call's style, and a dot in it makes no path.
            var field: Field = Field(name: direction == .writing ? keys[0] : property.name)
            (field.keys, field.ownsKey) = (direction == .writing ? [] : keys, true)
            return field
        }
        let members: [ModelTable.Member] = zip(properties, fields).compactMap { property, field in
            property.isAccessible ? ModelTable.Member(field, type: property.type, offset: property.offset) : nil
        }
        let table: BoundTable = BoundTable(ModelTable(type, policy: .kakaJSON, style: .unchanged, members: members))
        table.bind(in: catalog, by: LooseCodecs.self)
        return (fields, table)
    }
}
