import SmartCore

extension ModelWriter {
    private typealias Parameter = (name: String, type: String, initial: String?, isAssumed: Bool)

    func write(
        model definition: Definition, _ properties: [Definition.Property], keepsUnknownKeys: Bool,
        to source: inout SourceText
    ) {
        let (names, style): ([String], KeyStyle) = members[definition] ?? ([], .unchanged)
        let words: [KeyStyle: String] = [
            .toSnakeCase: "snakeCase", .toKebabCase: "kebabCase", .firstUpper: "firstLetterLower",
        ]
        let isExposed: Bool = zip(names, properties).contains { name, _ in
            styles.contains { $0.apply(to: name) != name }
        }
        var arguments: [String] = (words[style] ?? (isExposed ? "useDefaultKeys" : nil)).map { ["keys: .\($0)"] } ?? []
        let dates: TypeName.DateForm? = properties.compactMap(\.type.dateForm).first
        if let dates { arguments.append("dates: .\(dates.rawValue)") }
        declare("struct", definition, attribute: "@SmartModel", arguments, to: &source) { source in
            var parameters: [Parameter] = []
            for (name, property) in zip(names, properties) {
                let (type, value): (String, String?) = (text(of: property.type, in: definition), initial(of: property))
                let initial: String? = property.isAssumed ? nil : value
                source.add(comment: property.summary)
                write(
                    ["\(access)var \(Names.escaped(name)):", initial == nil ? type : type + " ="]
                        + [initial].compactMap { $0 },
                    options: options(of: property, isSpelt: style.apply(to: name) == property.key, dates: dates),
                    wrapper: property.isIndirect
                        ? ("@SmartIndirect", []) : property.isAssumed ? ("@SmartAssumed", [value ?? ""]) : nil,
                    to: &source)
                let given: TypeName = property.isAssumed ? property.type.asOptional : property.type
                parameters.append(
                    (
                        Names.escaped(name), text(of: given, in: definition),
                        initial ?? (given == given.asOptional ? "nil" : nil), property.isAssumed
                    ))
            }
            if keepsUnknownKeys, let name = names.last {
                source.add("@SmartExtras \(access)var \(name) = SmartObject()")
            }
            if !access.isEmpty || properties.contains(where: \.isAssumed) {
                writeInitializer(parameters, isFirst: names.isEmpty, to: &source)
            }
        }
    }

    private func options(of property: Definition.Property, isSpelt: Bool, dates: TypeName.DateForm?) -> [String] {
        var options: [String] = isSpelt ? [] : [property.key.asOneKey.literal]
        if let form = property.type.dateForm, form != dates { options.append("dateFormat: .\(form.rawValue)") }
        options += property.rules.enumerated().map { $0 == 0 ? "rules: \($1)" : $1 }
        if let access = property.access { options.append("access: .\(access)") }
        return options + (property.writesNull ? ["writesNull: true"] : [])
    }

    private func write(
        _ parts: [String], options: [String], wrapper: (name: String, arguments: [String])?, to source: inout SourceText
    ) {
        let attributes: [(name: String, arguments: [String])] =
            (options.isEmpty ? [] : [("@SmartField", options)]) + (wrapper.map { [$0] } ?? [])
        let line: String = (attributes.map { $1.isEmpty ? $0 : "\($0)(\($1.joined(separator: ", ")))" } + parts).joined(
            separator: " ")
        guard !source.fits(line) else { return source.add(line) }
        for (name, arguments) in attributes {
            if arguments.isEmpty { source.add(name) } else { source.add(call: name, arguments.map { [$0] }) }
        }
        source.add(parts: parts)
    }

    /// Swift's memberwise initializer is never public, and would take the wrapper of an assumed value.
    private func writeInitializer(_ parameters: [Parameter], isFirst: Bool, to source: inout SourceText) {
        if !isFirst { source.add("") }
        let arguments: [[String]] = parameters.map { name, type, initial, _ in
            ["\(name):"] + (initial.map { [type + " =", $0] } ?? [type])
        }
        source.add(call: "\(access)init", arguments, tail: " {")
        source.addBody { source in
            for (name, _, _, isAssumed) in parameters where !isAssumed { source.add(parts: ["self.\(name) =", name]) }
            for (name, _, _, isAssumed) in parameters where isAssumed {
                let line: String = "if let \(name) { self.\(name) = \(name) }"
                source.add(source.fits(line) ? line : "if let \(name) {")
                if !source.fits(line) { source.addBody { $0.add(parts: ["self.\(name) =", name]) } }
            }
        }
    }

    private func initial(of property: Definition.Property) -> String? {
        guard let value = property.initial else { return nil }
        guard let definition = property.type.withoutOptional.resolved.definition,
            case .enumeration(let values) = definition.body
        else {
            return value.string?.literal ?? (value.object == nil ? value.description.grouped : "[:]")
        }
        let name: String? = zip(members[definition]?.names ?? [], values).first { $1 == value.string }?.0
        return name.map { ".known(.\(Names.escaped($0)))" } ?? ".unknown(\((value.string ?? "").literal))"
    }
}
