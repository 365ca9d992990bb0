/// A model's mappings and key style, as it gave them for one call.
final class ModelRules {
    struct Rule {
        let name: String
        /// The keys to try, in order; nil for the property's own name.
        var candidates: [String]?
        var transformer: (any ValueTransformable)?
    }

    private(set) var rules: [Rule] = []
    @exclusivity(unchecked) private var names: NameTable = NameTable()
    /// For each rule, where `firstKeys` has its first candidate; nil where a transformer leaves no short cut.
    @exclusivity(unchecked) private var shortCuts: RawBuffer<(start: Int, count: Int)?> = RawBuffer()
    @exclusivity(unchecked) private var firstKeys: RawBuffer<UInt8> = RawBuffer()
    /// The rule after the last that was used. Mappings are mostly listed in the order of their properties.
    @exclusivity(unchecked) private var next: Int = 0
    let style: KeyStyle?
    let hasDottedKeys: Bool

    /// Nil for a model that declares nothing.
    static func of(_ model: (some SmartMappable).Type) -> ModelRules? {
        let keys: [SmartKeyTransformer]? = model.mappingForKey()
        let values: [SmartValueTransformer]? = model.mappingForValue()
        let style: KeyStyle? = model.smartKeyStrategy().map { KeyStyle($0) }
        guard keys != nil || values != nil || style != nil else { return nil }
        return ModelRules(keys: keys ?? [], values: values ?? [], style: style)
    }

    private init(keys: [SmartKeyTransformer], values: [SmartValueTransformer], style: KeyStyle?) {
        self.style = style
        hasDottedKeys = keys.contains { $0.candidates.first?.utf8.contains(0x2E) == true }
        for mapping in keys where !mapping.candidates.isEmpty {
            let position: Int = position(for: mapping.name)
            rules[position].candidates = (rules[position].candidates ?? []) + mapping.candidates
        }
        for mapping in values.reversed() { rules[position(for: mapping.name)].transformer = mapping.performer }
        for rule in rules {
            let key: String = rule.candidates?.first ?? rule.name
            shortCuts.append(rule.transformer == nil ? (firstKeys.count, key.utf8.count) : nil)
            key.withBytes { firstKeys.append(contentsOf: $0) }
        }
    }

    private func position(for name: String) -> Int {
        let position: Int = name.withBytes { names.number(for: $0) }
        if position == rules.count { rules.append(Rule(name: name)) }
        return position
    }

    func rule(for name: String) -> Rule? { name.withBytes { names.find($0) }.map { rules[$0] } }

    /// The key that a property is written under, valid as long as `name` and these rules; nil if that takes more.
    @inline(__always)
    func writtenKey(for name: Bytes, useMappedKeys: Bool) -> Bytes? {
        guard !useMappedKeys || style == nil, let key = firstKey(for: name) else { return nil }
        guard useMappedKeys else { return name }
        return hasDottedKeys && key.contains(0x2E) ? nil : key
    }

    /// The first key to try for a property, valid as long as `name` and these rules; nil if it has a transformer.
    @inline(__always)
    func firstKey(for name: Bytes) -> Bytes? {
        guard let position = names.find(name, likely: next) else { return name }
        next = position &+ 1 == shortCuts.count ? 0 : position &+ 1
        return shortCuts[unchecked: position].map { Bytes(start: firstKeys.base + $0.start, count: $0.count) }
    }
}
