// Properties and keys are not one to one: a flat property brings many keys, and dotted keys share an object.
extension SchemaWriter {
    /// The members with each flat one replaced by its own. A flat union gives one such list for each of its cases.
    func layouts(of members: [Shape.Member]) throws -> [[Shape.Member]] { try layouts(of: members, within: []) }

    private func layouts(of members: [Shape.Member], within open: [Shape.Name]) throws -> [[Shape.Member]] {
        var result: [[Shape.Member]] = [[]]
        // A language model need not send what nobody reads.
        for member in members where !dialect.isForModels || member.access != .writeOnly {
            guard member.keys.isEmpty else {
                for position in result.indices { result[position].append(member) }
                continue
            }
            let own: [[Shape.Member]] = try inside(member.name) { try layouts(ofFlat: member.shape, within: open) }
            let adopted: [[Shape.Member]] = own.map { $0.map { $0.flattened(by: member) } }
            result = result.flatMap { start in adopted.map { start + $0 } }
        }
        return result
    }

    private func layouts(ofFlat shape: Shape, within open: [Shape.Name]) throws -> [[Shape.Member]] {
        switch shape {
        case .object(let members): return try layouts(of: members, within: open)
        case .cases(let known, let other):
            return try cases(known, other).flatMap { try layouts(ofFlat: $0, within: open) }
        case .either(let shapes): return try shapes.flatMap { try layouts(ofFlat: $0, within: open) }
        case .nullable(let inner), .explained(let inner, _), .ruled(let inner, _), .closed(let inner):
            return try layouts(ofFlat: inner, within: open)
        case .named(let name, let make):
            if open.contains(name) { throw failure("\(name.text) lies flat inside itself") }
            return try layouts(ofFlat: make(), within: open + [name])
        case .anything, .dictionary:
            // Such a value takes whatever keys there are, so it adds none to the list.
            if dialect.isClosed { throw failure("\(dialect) needs every key in advance") }
            return [[]]
        case .unknown(let reason): throw failure(reason)
        default: throw failure("it is flat, but is not written as an object")
        }
    }

    /// The schema of an object, none of whose members is flat.
    func object(with members: [Shape.Member]) throws -> SmartObject {
        try insideObject {
            let groups: [String: [Shape.Member]] = Dictionary(grouping: members) { $0.keys[0] }
            var (properties, required): (SmartObject, [SmartValue]) = (SmartObject(), [])
            // A language model writes the keys in this order, and has to choose its case before anything else.
            let first: [Shape.Member] = dialect.isForModels ? members.filter(\.isTag) : []
            for key in (first + members).map({ $0.keys[0] }) where properties[key] == nil {
                let group: [Shape.Member] = groups[key] ?? []
                properties[key] = .object(try value(of: group))
                let isRequired: Bool = group.contains { dialect.requires($0.presence) }
                if isRequired { required.append(.string(key)) }
                try inside(group[0].name) {
                    try count(1, .properties)
                    try count(key.unicodeScalars.count, .characters)
                    if !isRequired { try count(1, .optionalProperties) }
                }
            }
            var schema: SmartObject = SmartObject(
                type: "object", ["properties": .object(properties), "required": .array(required)])
            if dialect.isClosed { schema["additionalProperties"] = false }
            if dialect.isForModels, dialect.knows("propertyOrdering") {
                schema["propertyOrdering"] = .array(properties.keys.map { .string($0) })
            }
            return schema
        }
    }

    /// The schema of a list in which each of these members has a position of its own.
    private func list(with members: [Shape.Member]) throws -> SmartObject {
        if dialect.isClosed { throw failure("\(dialect) cannot give the positions of a list a type each") }
        let groups: [Int?: [Shape.Member]] = Dictionary(grouping: members) { $0.keys[0].listPosition }
        let items: [SmartValue] = try (0...groups.keys.compactMap { $0 }.reduce(0, max)).map { position in
            .object(try groups[position].map(value(of:)) ?? SmartObject())
        }
        return SmartObject(type: "array", ["prefixItems": .array(items)])
    }

    /// The schema under the key that these members begin with.
    private func value(of group: [Shape.Member]) throws -> SmartObject {
        if group.allSatisfy({ $0.keys.count > 1 }) {
            var inner: [Shape.Member] = group
            for position in inner.indices { inner[position].keys.removeFirst() }
            return try inner.allSatisfy { $0.keys[0].listPosition != nil } ? list(with: inner) : object(with: inner)
        }
        let tags: [Shape.Member] = group.filter(\.isTag)
        let member: Shape.Member = tags.last ?? group[group.count - 1]
        return try inside(member.name) {
            guard group.count == 1 || tags.count == 1 else {
                throw failure("it shares the key \"\(member.keys[0])\" with another property")
            }
            if member.presence == .mayBeAbsent, dialect.requiredKeys == .all {
                throw failure("it may be absent, which null does not say, and \(dialect) requires every key")
            }
            // Where unions are scarce, none is spent on a null that leaving the key out says as well.
            let omitsNull: Bool = member.presence == .omittedIfNil && dialect.requiredKeys == .alwaysWritten
            let shape: Shape = omitsNull ? member.shape.unlessNull ?? member.shape : member.shape
            var result: SmartObject = described(try schema(of: shape), as: member.summary)
            if member.access != .readWrite, dialect.knows("readOnly") {
                result[member.access == .readOnly ? "readOnly" : "writeOnly"] = true
            }
            return result
        }
    }
}

extension Shape.Member {
    /// This member as one of the object in which `holder` lies flat.
    fileprivate func flattened(by holder: Shape.Member) -> Shape.Member {
        var member: Shape.Member = self
        member.name = [holder.name, name].filter { !$0.isEmpty }.joined(separator: ".")
        if holder.presence == .mayBeAbsent { member.presence = .mayBeAbsent }
        return member
    }
}

extension SmartSchema.Dialect {
    fileprivate func requires(_ presence: Shape.Presence) -> Bool {
        switch presence {
        case .required: true
        case .defaulted: requiredKeys != .needed
        case .omittedIfNil, .mayBeAbsent: requiredKeys == .all
        }
    }
}
