import SmartCore

extension ModelWriter {
    func write(model definition: Definition, _ properties: [Definition.Property], keepsUnknownKeys: Bool, to source: inout SourceText) {
        let (names, style): ([String], KeyStyle) = members[definition] ?? ([], .unchanged)
        let words: [KeyStyle: String] = [.toSnakeCase: "snakeCase", .toKebabCase: "kebabCase", .firstUpper: "firstLetterLower"]
        let isExposed: Bool = zip(names, properties).contains { name, _ in styles.contains { $0.apply(to: name) != name } }
        var arguments: [String] = (words[style] ?? (isExposed ? "useDefaultKeys" : nil)).map { ["keys: .\($0)"] } ?? []
        let dates: TypeName.DateForm? = properties.compactMap(\.type.dateForm).first
        if let dates { arguments.append("dates: .\(dates.rawValue)") }
        declare("struct", definition, attribute: "@SmartModel", arguments, to: &source) { source in
            var parameters: [(name: String, type: String, initial: String?)] = []
            for (name, property) in zip(names, properties) {
                let (type, initial): (String, String?) = (text(of: property.type, in: definition), initial(of: property))
                source.add(comment: property.summary)
                write(
                    ["\(access)var \(Names.escaped(name)):", initial == nil ? type : type + " ="] + [initial].compactMap { $0 },
                    options: options(of: property, isSpelt: style.apply(to: name) == property.key, dates: dates),
                    wrapper: property.isIndirect ? "@SmartIndirect" : nil, to: &source)
                parameters.append((name, type, initial ?? (property.type == property.type.asOptional ? "nil" : nil)))
            }
            if keepsUnknownKeys, let name = names.last { source.add("@SmartExtras \(access)var \(name) = SmartObject()") }
            if !access.isEmpty { writeInitializer(parameters, isFirst: names.isEmpty, to: &source) }
        }
    }

    private func options(of property: Definition.Property, isSpelt: Bool, dates: TypeName.DateForm?) -> [String] {
        var options: [String] = isSpelt ? [] : [property.key.asOneKey.literal]
        if let form = property.type.dateForm, form != dates { options.append("dateFormat: .\(form.rawValue)") }
        options += property.rules.enumerated().map { $0 == 0 ? "rules: \($1)" : $1 }
        if let access = property.access { options.append("access: .\(access)") }
        return options + (property.writesNull ? ["writesNull: true"] : [])
    }

    private func write(_ parts: [String], options: [String], wrapper: String?, to source: inout SourceText) {
        let attributes: [String] = [options.isEmpty ? nil : "@SmartField(\(options.joined(separator: ", ")))", wrapper].compactMap { $0 }
        let line: String = (attributes + parts).joined(separator: " ")
        guard !source.fits(line) else { return source.add(line) }
        if !options.isEmpty { source.add(call: "@SmartField", options.map { [$0] }) }
        if let wrapper { source.add(wrapper) }
        source.add(parts: parts)
    }

    /// Swift's memberwise initializer is never public.
    private func writeInitializer(_ parameters: [(name: String, type: String, initial: String?)], isFirst: Bool, to source: inout SourceText) {
        if !isFirst { source.add("") }
        let arguments: [[String]] = parameters.map { name, type, initial in
            ["\(Names.escaped(name)):"] + (initial.map { [type + " =", $0] } ?? [type])
        }
        source.add(call: "public init", arguments, tail: " {")
        source.addBody { source in
            for name in parameters.map({ Names.escaped($0.name) }) { source.add(parts: ["self.\(name) =", name]) }
        }
    }

    private func initial(of property: Definition.Property) -> String? {
        guard let value = property.initial else { return nil }
        guard let definition = property.type.withoutOptional.resolved.definition, case .enumeration(let values) = definition.body else {
            return value.string?.literal ?? (value.object == nil ? value.description.grouped : "[:]")
        }
        let name: String? = zip(members[definition]?.names ?? [], values).first { $1 == value.string }?.0
        return name.map { ".known(.\(Names.escaped($0)))" } ?? ".unknown(\((value.string ?? "").literal))"
    }
}
