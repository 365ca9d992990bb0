infix operator <---

/// The JSON keys of one property, made with `CodingKeys.title <--- "heading"`.
public struct SmartKeyTransformer {
    let name: String
    let candidates: [String]
}

/// The transformer of one property, made with `CodingKeys.day <--- SomeTransformer()`.
public struct SmartValueTransformer {
    let name: String
    let performer: any ValueTransformable

    /// Joins a property to its transformer.
    public init(location: any CodingKey, performer: any ValueTransformable) {
        self.name = location.stringValue
        self.performer = performer
    }
}

/// Reads a property from another key, and no longer from its own. A key with dots may also be a path through objects.
public func <--- (property: any CodingKey, key: String) -> SmartKeyTransformer { property <--- [key] }

/// Reads a property from the first of these keys that has a usable value. Its own name counts only if it is listed.
public func <--- (property: any CodingKey, keys: [String]) -> SmartKeyTransformer {
    SmartKeyTransformer(name: property.stringValue, candidates: keys)
}

/// Reads and writes a property through a transformer.
public func <--- (property: any CodingKey, performer: any ValueTransformable) -> SmartValueTransformer {
    SmartValueTransformer(location: property, performer: performer)
}
