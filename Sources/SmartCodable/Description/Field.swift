/// What a model declares about one of its properties. Mappings, wrappers and macros each only fill one in.
package struct Field {
    /// The property's coding key.
    package var name: String
    /// The keys and dotted paths to try, in order. If there are none, the name is the key.
    package var keys: [String] = []
    package var transformer: Transformer?
    /// How its value is spelt, where that is not as its model says.
    package var formats: Formats {
        get { ownFormats?.value ?? Formats() }
        set { ownFormats = newValue.isEmpty ? nil : Shared(newValue) }
    }
    /// A field is often copied, and few have any formats.
    private var ownFormats: Shared<Formats>?
    /// What the property means, for a schema.
    package var summary: String?

    /// What a value that has been read has to satisfy.
    package var rules: [Rule] = []
    package var access: SmartAccess = .readWrite {
        didSet { (isOmitted, isIgnored) = (isOmitted || access == .readOnly, isIgnored || access == .writeOnly) }
    }
    /// The first of `keys` is the property's key everywhere: it is always written, and errors name it.
    package var ownsKey: Bool = false
    /// Without a usable value the model is rejected, and nothing may stand in for that model.
    package var isRequired: Bool = false

    /// Only a transformer can give it a value.
    package var isIgnored: Bool = false
    /// It is not written.
    var isOmitted: Bool = false
    /// Its value is the enclosing object itself.
    package var isFlat: Bool = false
    /// Nil leaves the key out, where otherwise null would be written.
    var omitsNil: Bool = false
    /// Nil is written as null whatever else is said, since a missing key would read back as an initial value.
    package var writesNull: Bool = false
    /// Writing fails if the transformer neither writes the value nor would read what is written in its place.
    var mustReadBack: Bool = false
    /// It has a property wrapper, which may bring overloads of `decode` and `encode` that have to be called.
    package var isWrapped: Bool = false
    /// It is read with tolerance even while the type that holds it is being read exactly.
    var isAlwaysTolerant: Bool = false

    package init(name: String) { self.name = name }

    /// The key that is tried first, and that is written with mapped keys.
    package var firstKey: String { keys.first ?? name }

    /// Gives the field the key that its model's style makes of its name, to be read and written whatever the call's style.
    mutating func spell(in style: KeyStyle, isInherited: Bool) {
        (keys, ownsKey) = ([style.inverse.apply(to: name)], true)
        // Stored documents may have Foundation's spelling of a plural such as `imageURLs`, or a nested type's own names.
        let isFoundByFolding: Bool = style == .fromSnakeCase || style == .fromKebabCase
        let other: String =
            style == .fromSnakeCase
            ? KeyStyle.toFoundationSnakeCase.apply(to: name) : isInherited && !isFoundByFolding ? name : firstKey
        if other != firstKey { keys.append(other) }
    }

    /// Whether a value under the first key can be taken as it is.
    var isOrdinary: Bool { transformer == nil && !isIgnored && !isFlat }
}
