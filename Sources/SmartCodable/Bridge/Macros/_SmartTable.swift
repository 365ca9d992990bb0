/// A type's description, as a macro has read it from its declaration. Not for direct use.
public struct _SmartTable {
    let table: ModelTable
}

/// Fills in the table of a model or a union, for the code that the macros write. Not for direct use.
///
/// Each field is given with a function that gets its value. The compiler infers the field's type from that, so the
/// macro need not know it.
public struct _SmartFields<Model> {
    private let model: ModelTable

    /// The table so far.
    public var table: _SmartTable { _SmartTable(table: model) }

    /// Starts the table of a model. With `takesPolicyOfSuperclass` it only adds fields to whatever that is.
    public init(
        keys: JSONDecoder.SmartKeyDecodingStrategy? = nil, dates: SmartDate.DateStrategy? = nil,
        unknownKeys: SmartUnknownKeys = .ignore, isCodedByHand: Bool = false, hasOwnInit: Bool = false,
        isPublic: Bool = false,
        takesPolicyOfSuperclass: Bool = false
    ) {
        model = ModelTable(
            Model.self, policy: takesPolicyOfSuperclass ? nil : .careful, style: keys.map { KeyStyle($0) })
        (model.dates, model.isCodedByHand, model.refusesUnknownKeys) = (dates, isCodedByHand, unknownKeys == .refuse)
        (model.isDeclared, model.hasOwnInit, model.isPublic) = (true, hasOwnInit, isPublic)
    }

    /// Does nothing, since the model adopts no model protocol.
    public func adoptProtocol() {}

    /// Takes the policy, the mappings and the `init()` of the protocol that the model adopts.
    public func adoptProtocol() where Model: SmartMappable { model.adopt(Model.self) }

    /// Adds a field.
    public func addField<Value>(_ name: String, _ start: _SmartStart, _ get: @escaping (Model) -> Value) {
        var field: Field = Field(name: name)
        (field.isIgnored, field.isOmitted) = (start == .ignored, start == .ignored)
        model.members.append(
            ModelTable.Member(field, type: Value.self, start: start) { ($0 as? Model).map { get($0) as Any } })
    }

    /// Changes the field that was added last.
    package func editLastField(_ edit: (inout Field) -> Void) {
        if let last = model.members.indices.last { edit(&model.members[last].field) }
    }

    /// Says that the last field has a property wrapper.
    public func wrapped() { editLastField { $0.isWrapped = true } }

    /// Adds a property that `@Observable` watches.
    public func observe(_ property: PartialKeyPath<Model>) { model.observed.append(property) }

    /// Takes calls of the model's hooks. One whose result is `_SmartNoHook` is not the model's own.
    public func hooks<Finished, Validated>(
        _ finish: @escaping (inout Model) -> Finished, _ validate: @escaping (Model) throws -> Validated
    ) -> _SmartHookResult<Validated> {
        if Finished.self != _SmartNoHook.self {
            model.didFinishMapping = {
                _ = finish(&$0.assumingMemoryBound(to: Model.self).pointee)
                return true
            }
        }
        if Validated.self != _SmartNoHook.self {
            model.validate = { _ = try validate($0.assumingMemoryBound(to: Model.self).pointee) }
        }
        return _SmartHookResult()
    }
}

/// What a model's `validate()` returns, for the compiler to check. Not for direct use.
public struct _SmartHookResult<Validated> {}

/// The cases of a union.
extension _SmartFields {
    /// A value of a case: its label, if it has one, its type, and whether it has a default.
    public typealias CaseValue = (label: String?, type: Any.Type, start: _SmartStart)

    /// Makes the table that of a union. `content` gives the number of a value's case, and what that holds.
    public func union(tagKey: String, payloadKey: String?, fallback: Int?, content: @escaping (Model) -> (Int, [Any])) {
        union(.tagged, tagKey: tagKey, payloadKey: payloadKey, fallback: fallback, content)
        // The union writes these two itself for a case whose values lie in an object of their own.
        model.members = [payloadKey, tagKey].compactMap {
            $0.map { Self.member(under: $0, SmartValue.self, .constant) }
        }
    }

    /// The same for a union whose tag, if it has any, is no member.
    public func union(isExternal: Bool, fallback: Int?, content: @escaping (Model) -> (Int, [Any])) {
        union(isExternal ? .external : .untagged, tagKey: "", payloadKey: nil, fallback: fallback, content)
    }

    private func union(
        _ form: ModelTable.Union.Form, tagKey: String, payloadKey: String?, fallback: Int?,
        _ content: @escaping (Model) -> (Int, [Any])
    ) {
        model.union = ModelTable.Union(form: form, tagKey: tagKey, payloadKey: payloadKey, fallback: fallback) {
            ($0 as? Model).map(content)
        }
    }

    /// Adds a case, which is tagged by its name if `tags` is nil. One with no tag at all is the fallback, and holds the
    /// tag that came if `keepsTag`, or else the whole value.
    public func addCase(
        _ number: Int, _ name: String, tags: [SmartValue]?, keepsTag: Bool = false, _ values: [CaseValue]
    ) {
        guard let union = model.union else { return }
        let ownTags: [SmartValue] = union.form == .untagged ? [] : tags ?? [.string(name)]
        var members: [ModelTable.Member] = values.map { value in
            if let label = value.label {
                return ModelTable.Member(Field(name: label), type: value.type, start: value.start) { _ in nil }
            }
            if keepsTag, union.form == .tagged { return Self.member(under: union.tagKey, value.type, .constant) }
            if !ownTags.isEmpty, let key = union.payloadKey { return Self.member(under: key, value.type, value.start) }
            var field: Field = Field(name: name)
            field.isFlat = union.form != .external || ownTags.isEmpty
            if !field.isFlat, let tags {
                (field.keys, field.ownsKey) = (tags.compactMap(\.tagText).map(\.asOneKey), true)
            }
            // Without its key, nothing would say which case it is.
            field.writesNull = union.form == .external
            return ModelTable.Member(field, type: value.type, start: value.start) { _ in nil }
        }
        for position in members.indices {
            members[position].value = { [content = union.content] in
                content($0).flatMap { $0.number == number ? $0.values[position] : nil }
            }
        }
        let hasOwnObject: Bool = (union.payloadKey != nil || union.form == .external) && values.first?.label != nil
        if union.form == .tagged, !ownTags.isEmpty, !hasOwnObject {
            members.append(Self.member(under: union.tagKey, SmartValue.self, .constant))
        }
        let table: ModelTable = ModelTable(Model.self, policy: .careful, members: members)
        model.union?.cases.append(
            ModelTable.Case(
                number: number, name: name, tags: ownTags, isTaggedByName: tags == nil, table: table,
                hasOwnObject: hasOwnObject))
    }

    /// A member under a key that the union names, and that its style therefore leaves as it is.
    private static func member(under key: String, _ type: Any.Type, _ start: _SmartStart) -> ModelTable.Member {
        var field: Field = Field(name: key)
        (field.keys, field.ownsKey) = ([key], true)
        return ModelTable.Member(field, type: type, start: start) { _ in nil }
    }
}
