/// What a model says in `mappingForKey()`, `mappingForValue()` and `smartKeyStrategy()`, as fields by name.
final class Mappings {
    private(set) var fields: [Field] = []
    /// The model's own key style, which takes the place of the call's.
    let style: KeyStyle?
    private(set) var hasDottedKeys: Bool = false
    @exclusivity(unchecked) private var names: NameTable = NameTable()
    /// For each name, where `firstKeys` has its first key; nil if the field is not ordinary.
    @exclusivity(unchecked) private var shortCuts: RawBuffer<(start: Int, count: Int)?> = RawBuffer()
    @exclusivity(unchecked) private var firstKeys: RawBuffer<UInt8> = RawBuffer()
    /// The name after the last that was asked for. Mappings are mostly listed in the order of their properties.
    @exclusivity(unchecked) private var nextName: Int = 0

    /// Nil for a model that says nothing.
    convenience init?<Model: SmartMappable>(of model: Model.Type) {
        let keys: [SmartKeyTransformer] = (model.mappingForKey() as [SmartKeyTransformer]?) ?? model.mappingForKey()
        let values: [SmartValueTransformer] =
            (model.mappingForValue() as [SmartValueTransformer]?) ?? model.mappingForValue()
        let plain: KeyStyle = KeyStyle(model.smartKeyStrategy() as JSONDecoder.SmartKeyDecodingStrategy)
        let optional: JSONDecoder.SmartKeyDecodingStrategy? = model.smartKeyStrategy()
        let style: KeyStyle? = optional.map { KeyStyle($0) } ?? (plain == .unchanged ? nil : plain)
        if keys.isEmpty && values.isEmpty && style == nil { return nil }
        self.init(keys: keys, values: values, style: style)
    }

    private init(keys: [SmartKeyTransformer], values: [SmartValueTransformer], style: KeyStyle?) {
        self.style = style
        for mapping in keys { fields[position(of: mapping.name)].keys += mapping.candidates }
        for mapping in values.reversed() {
            fields[position(of: mapping.name)].transformer = Transformer(mapping.performer)
        }
        for field in fields {
            shortCuts.append(field.isOrdinary ? (firstKeys.count, field.firstKey.utf8.count) : nil)
            hasDottedKeys = hasDottedKeys || field.firstKey.utf8.contains(.dot)
            field.firstKey.withBytes { firstKeys.append(contentsOf: $0) }
        }
    }

    /// The position of a name's field, which is added if it is new.
    private func position(of name: String) -> Int {
        let position: Int = name.withBytes { names.number(for: $0) }
        if position == fields.count { fields.append(Field(name: name)) }
        return position
    }

    func field(named name: String) -> Field? { name.withBytes { names.find($0) }.map { fields[$0] } }

    /// The first key of the field with this name, valid as long as `name` and the mappings; nil if it is not ordinary.
    @inline(__always)
    func firstKey(for name: Bytes) -> Bytes? {
        guard let number = names.find(name, likely: nextName) else { return name }
        nextName = number &+ 1 == shortCuts.count ? 0 : number &+ 1
        return shortCuts[unchecked: number].map { Bytes(start: firstKeys.base + $0.start, count: $0.count) }
    }
}
