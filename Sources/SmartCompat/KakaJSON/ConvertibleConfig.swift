// swift-format-ignore-file: AlwaysUseLowerCamelCase

/// Gives the key or keys to read a property from.
public typealias ModelKeyConfig = (Property) -> ModelPropertyKey
/// Gives the key to write a property under.
public typealias JSONKeyConfig = (Property) -> JSONPropertyKey
/// Gives the value to convert for a property.
public typealias ModelValueConfig = (Any?, Property) -> Any?
/// Gives the value to write for a property.
public typealias JSONValueConfig = (Any?, Property) -> Any?

/// Hooks for models that have none of their own.
///
/// The nearest setting alone answers: that of the model's type, of each superclass upward, and last the global one.
/// Settings may be made from any thread at any time, and apply to every conversion that starts afterwards. A closure is
/// called on the thread that converts.
public class ConvertibleConfig {
    /// Sets the keys that one type is read from.
    public static func setModelKey(for type: Convertible.Type, _ modelKey: @escaping ModelKeyConfig) {
        setModelKey(for: [type], modelKey)
    }

    /// Sets the keys that these types are read from; with no types, that every model is.
    public static func setModelKey(for types: [Convertible.Type] = [], _ modelKey: @escaping ModelKeyConfig) {
        ModelRegistry.configure(types) { $0.modelKey = modelKey }
    }

    /// Sets the filter of the values that one type reads.
    public static func setModelValue(for type: Convertible.Type, modelValue: @escaping ModelValueConfig) {
        setModelValue(for: [type], modelValue: modelValue)
    }

    /// Sets the filter of the values that these types read; with no types, that every model does.
    public static func setModelValue(for types: [Convertible.Type] = [], modelValue: @escaping ModelValueConfig) {
        ModelRegistry.configure(types) { $0.modelValue = modelValue }
    }

    /// Sets the keys that one type writes.
    public static func setJSONKey(for type: Convertible.Type, jsonKey: @escaping JSONKeyConfig) {
        setJSONKey(for: [type], jsonKey: jsonKey)
    }

    /// Sets the keys that these types write; with no types, that every model does.
    public static func setJSONKey(for types: [Convertible.Type] = [], jsonKey: @escaping JSONKeyConfig) {
        ModelRegistry.configure(types) { $0.jsonKey = jsonKey }
    }

    /// Sets the filter of the values that one type writes.
    public static func setJSONValue(for type: Convertible.Type, jsonValue: @escaping JSONValueConfig) {
        setJSONValue(for: [type], jsonValue: jsonValue)
    }

    /// Sets the filter of the values that these types write; with no types, that every model does.
    public static func setJSONValue(for types: [Convertible.Type] = [], jsonValue: @escaping JSONValueConfig) {
        ModelRegistry.configure(types) { $0.jsonValue = jsonValue }
    }

    /// The global setting's key for a property, or its name.
    public static func modelKey(from property: Property) -> ModelPropertyKey {
        ModelRegistry.setting(for: nil) { $0.modelKey }?(property) ?? property.name
    }

    /// The nearest setting's key for a property of this model, or its name.
    public static func modelKey(from property: Property, _ model: Convertible) -> ModelPropertyKey {
        modelKey(from: property, type(of: model))
    }

    /// The nearest setting's key for a property of this type, or its name.
    public static func modelKey(from property: Property, _ type: Convertible.Type) -> ModelPropertyKey {
        ModelRegistry.setting(for: type) { $0.modelKey }?(property) ?? property.name
    }

    /// What the global setting makes of a value that is read, or the value itself.
    public static func modelValue(from jsonValue: Any?, _ property: Property) -> Any? {
        (ModelRegistry.setting(for: nil) { $0.modelValue } ?? unchanged)(jsonValue, property)
    }

    /// What the nearest setting makes of a value that this model reads, or the value itself.
    public static func modelValue(from jsonValue: Any?, _ property: Property, _ model: Convertible) -> Any? {
        modelValue(from: jsonValue, property, type(of: model))
    }

    /// What the nearest setting makes of a value that this type reads, or the value itself.
    public static func modelValue(from jsonValue: Any?, _ property: Property, _ type: Convertible.Type) -> Any? {
        (ModelRegistry.setting(for: type) { $0.modelValue } ?? unchanged)(jsonValue, property)
    }

    /// The global setting's key for writing a property, or its name.
    public static func JSONKey(from property: Property) -> JSONPropertyKey {
        ModelRegistry.setting(for: nil) { $0.jsonKey }?(property) ?? property.name
    }

    /// The nearest setting's key for writing a property of this model, or its name.
    public static func JSONKey(from property: Property, _ model: Convertible) -> JSONPropertyKey {
        JSONKey(from: property, type(of: model))
    }

    /// The nearest setting's key for writing a property of this type, or its name.
    public static func JSONKey(from property: Property, _ type: Convertible.Type) -> JSONPropertyKey {
        ModelRegistry.setting(for: type) { $0.jsonKey }?(property) ?? property.name
    }

    /// What the global setting makes of a value that is written, or the value itself.
    public static func JSONValue(from modelValue: Any?, _ property: Property) -> Any? {
        (ModelRegistry.setting(for: nil) { $0.jsonValue } ?? unchanged)(modelValue, property)
    }

    /// What the nearest setting makes of a value that this model writes, or the value itself.
    public static func JSONValue(from modelValue: Any?, _ property: Property, _ model: Convertible) -> Any? {
        JSONValue(from: modelValue, property, type(of: model))
    }

    /// What the nearest setting makes of a value that this type writes, or the value itself.
    public static func JSONValue(from modelValue: Any?, _ property: Property, _ type: Convertible.Type) -> Any? {
        (ModelRegistry.setting(for: type) { $0.jsonValue } ?? unchanged)(modelValue, property)
    }

    private static func unchanged(_ value: Any?, _ property: Property) -> Any? { value }
}
