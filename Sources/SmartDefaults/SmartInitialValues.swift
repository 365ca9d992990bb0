/// The values that a type's properties start with, read from one fresh instance.
///
/// The type is reflected the first time, once per process and safely from any thread.
public struct SmartInitialValues<Model> {
    private let layout: TypeLayout
    private let instance: Instance<Model>

    /// Takes the values from `fresh`, a struct or class instance that was just made by `init()`.
    public init(_ fresh: Model) {
        layout = TypeLayout.of(Model.self) { fresh }
        instance = Instance(fresh)
    }

    /// The names of the stored properties, inherited ones first. A wrapped property `x` appears as `_x`.
    public var names: [String] { layout.fields.map(\.name) }

    /// The value of a property; nil if there is none of this name and type, or it is weak or unowned.
    public func value<Value>(named name: String, as type: Value.Type = Value.self) -> Value? {
        first(of: layout.fields(named: name))
    }

    /// The value of the property behind a coding key, also where the key has another raw value.
    public func value<Value>(for key: some CodingKey, as type: Value.Type = Value.self) -> Value? {
        first(of: layout.fields(for: key))
    }

    private func first<Value>(of fields: [StoredField]) -> Value? {
        for field in fields {
            if let value = instance.value(of: field, as: Value.self) { return .some(value) }
        }
        return nil
    }
}
