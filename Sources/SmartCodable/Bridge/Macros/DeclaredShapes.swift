// The shapes of declared types, from the same tables that read and write them.

extension BoundTable {
    /// The shape of a model, with the fields of its superclasses first.
    func declaredShape(at output: Output) -> Shape {
        named(at: output) { [self] inside in
            let initial: Any? = table.makeInitial?().anyModel
            return declaredLineage(in: inside.context).map {
                let object: Shape = .object($0.flatMap { $0.members(in: inside, of: initial) })
                return table.refusesUnknownKeys ? .closed(object) : object
            } ?? .undeclared(table.type)
        }
    }

    /// The shape of a union: an object for each tag, and one for any other tag if the union keeps such.
    func unionShape(at output: Output) -> Shape {
        named(at: output) { [self] inside in
            prepare(in: inside.context)
            guard form == .tagged else {
                return .either(
                    zip(parts, table.union?.cases ?? []).compactMap {
                        $0.shapeWithoutTagMember(named: $1.name, in: inside)
                    })
            }
            // A number and its digits in a string are one tag.
            let tags: [SmartValue] = parts.flatMap(\.ownTags).flatMap {
                $0.string == nil ? [$0, .string($0.tagText ?? "")] : [$0]
            }
            var (known, other): ([Shape], Shape?) = ([], nil)
            guard let union = table.union else { return .undeclared(table.type) }
            for (part, one) in zip(parts, union.cases) {
                part.prepare(in: inside.context)
                var members: [Shape.Member] = part.members(in: inside, of: nil).filter {
                    $0.keys != union.tagKey.keyPieces || one.hasOwnObject
                }
                for position in members.indices {
                    let isLabelled: Bool =
                        one.hasOwnObject || (union.payloadKey == nil && !members[position].keys.isEmpty)
                    members[position].name = isLabelled ? "\(one.name).\(members[position].name)" : one.name
                    if one.hasOwnObject, let key = union.payloadKey {
                        members[position].keys.insert(contentsOf: key.keyPieces, at: 0)
                    }
                }
                let tag: Shape.Member = Shape.Member(
                    name: one.name, keys: union.tagKey.keyPieces,
                    shape: part.tag.map { .choice([$0]) } ?? .noneOf(tags),
                    presence: part.tag == nil ? .defaulted : .required, isTag: true)
                let object: Shape =
                    part.closedPayload == nil ? .object([tag] + members) : .closed(.object([tag] + members))
                if part.tag == nil { other = object } else { known.append(object) }
            }
            return .cases(known, other: other)
        }
    }

    /// The shape of a case of an untagged or an external union; nil for one that only keeps what is unknown.
    private func shapeWithoutTagMember(named name: String, in output: Output) -> Shape? {
        prepare(in: output.context)
        let tag: String? = tag?.tagText
        guard model.form == .untagged || tag != nil else { return nil }
        guard !fields.isEmpty else { return tag.map { .choice([.string($0)]) } ?? .null }
        if isWhole { return slots[unchecked: 0].codec.takeUnretainedValue().shape(at: output) }
        let object: Shape = .object(members(in: output, of: nil))
        guard hasOwnObject, let tag else { return object }
        return .object([Shape.Member(name: name, keys: [tag], shape: object, presence: .required)])
    }

    private func named(at output: Output, _ make: @escaping (_ inside: Output) -> Shape) -> Shape {
        var inside: Output = output
        inside.isInsideModel = true
        return .named(Shape.Name(self)) { [inside] in make(inside) }
    }

    /// The fields that are written, as members of their object. `model` has the initial values, if it is known.
    private func members(in object: Output, of model: Any?) -> [Shape.Member] {
        fields.indices.compactMap { member(at: $0, in: object, of: model) }
    }

    private func member(at position: Int, in object: Output, of model: Any?) -> Shape.Member? {
        let (declared, codec): (ModelTable.Member, AnyCodec) = (
            table.members[position], slots[unchecked: position].codec.takeUnretainedValue()
        )
        guard declared.start != .ignored else { return nil }
        let initial: Any? = model.flatMap(declared.value)
        var property: PropertyOutput = property(at: position, in: object)
        let core: AnyCodec = codec.describe(&property.field, declared: initial)
        let field: Field = property.field
        var member: Shape.Member = Shape.Member(
            name: field.name, keys: field.isFlat ? [] : property.pieces, shape: core.shape(at: object),
            presence: .required, summary: field.summary, access: field.access)
        if codec.traits.contains(.hasArguments), initial == nil {
            member.shape = .unknown("only an instance has the arguments of its wrapper; say them with @SmartField")
            return member
        }
        guard !field.isOmitted || field.access == .readOnly else { return nil }
        if let transformer = field.transformer { member.shape = core.shape(at: object, transformedBy: transformer) }
        for rule in field.rules {
            member.shape = member.shape.unlessNull.map { .nullable(.ruled($0, rule)) } ?? .ruled(member.shape, rule)
        }
        if field.isRequired, !field.isIgnored {
            if core.isOptional { member.shape = member.shape.unlessNull ?? member.shape }
        } else if core.traits.contains(.tellsAbsence) || (core.isOptional && field.isFlat) {
            member.presence = .mayBeAbsent
        } else if core.isOptional {
            // Some wrappers write null for nil.
            member.presence = field.omitsNil && !field.writesNull ? .omittedIfNil : .defaulted
        } else if field.isIgnored || declared.start == .constant || hasStandIn(declared, initial, codec, in: object) {
            member.presence = .defaulted
        }
        return member
    }

    /// Whether a value is sure to take the place of a missing one. None may that holds a required field.
    private func hasStandIn(_ declared: ModelTable.Member, _ initial: Any?, _ codec: AnyCodec, in object: Output)
        -> Bool
    {
        let catalog: Catalog = object.context.catalog
        if let initial { return catalog.requiredField(in: initial) == nil }
        let hasValue: Bool = declared.start != .none || (declared.type as? any FieldWrapper.Type)?.hasFallback == true
        return hasValue && !codec.mayHoldRequiredField(in: catalog)
    }
}

extension AnyCodec {
    fileprivate func shape(at output: Output, transformedBy transformer: Transformer) -> Shape {
        func elementwise<Value>(_ type: Value.Type) -> Shape? {
            (self as? Codec<Value>)?.elementwise(by: transformer)?.shape(at: output)
        }
        if let shape = _openExistential(type, do: elementwise) { return shape }
        if shownType == transformer.objectType { return transformer.shape(replacing: shape(at: output)) }
        return .unknown("its transformer does not make a \(name(of: shownType))")
    }
}

extension Shape {
    /// A type whose `init(from:)` may be hand-written, which nothing can tell at run time.
    static func undeclared(_ type: Any.Type) -> Shape {
        .unknown("Codable does not tell what \(name(of: type)) holds; declare it with @SmartModel")
    }
}
