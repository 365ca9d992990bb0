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
        keys: JSONDecoder.SmartKeyDecodingStrategy? = nil, hasOwnInit: Bool = false, isPublic: Bool = false,
        takesPolicyOfSuperclass: Bool = false
    ) {
        model = ModelTable(
            Model.self, policy: takesPolicyOfSuperclass ? nil : .careful, style: keys.map { KeyStyle($0) })
        (model.isDeclared, model.hasOwnInit, model.isPublic) = (true, hasOwnInit, isPublic)
    }

    /// Does nothing, since the model adopts no model protocol.
    public func adoptProtocol() {}

    /// Takes the policy, the mappings and the `init()` of the protocol that the model adopts.
    public func adoptProtocol() where Model: SmartMappable { model.adopt(Model.self) }

    /// Adds a field that is coded as its type is.
    public func add<Value: Codable>(_ name: String, _ start: _SmartStart, _ get: @escaping (Model) -> Value) {
        addAny(name, start, get)
    }

    /// Adds a field of a model that is only read.
    public func addDecodable<Value: Decodable>(_ name: String, _ start: _SmartStart, _ get: @escaping (Model) -> Value)
    {
        addAny(name, start, get)
    }

    /// Adds a field of a model that is only written.
    public func addEncodable<Value: Encodable>(_ name: String, _ start: _SmartStart, _ get: @escaping (Model) -> Value)
    {
        addAny(name, start, get)
    }

    /// Adds a field whose type need not be Codable, since it is ignored or has a transformer.
    public func addAny<Value>(_ name: String, _ start: _SmartStart, _ get: @escaping (Model) -> Value) {
        var field: Field = Field(name: name)
        (field.isIgnored, field.isOmitted) = (start == .ignored, start == .ignored)
        // A key is read and written in the model's own style, whatever the call's.
        if let style = model.style {
            (field.keys, field.ownsKey) = ([style.inverse.apply(to: name)], true)
            // Foundation spells a plural such as `imageURLs` otherwise, and stored documents may have its spelling.
            let other: String =
                style == .fromSnakeCase ? KeyStyle.toFoundationSnakeCase.apply(to: name) : field.firstKey
            if other != field.firstKey { field.keys.append(other) }
        }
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
        model.union = ModelTable.Union(tagKey: tagKey, payloadKey: payloadKey, fallback: fallback) {
            ($0 as? Model).map(content)
        }
        // The union writes these two itself for a case whose values lie in an object of their own.
        model.members = [payloadKey, tagKey].compactMap { $0.map { Self.constant($0) } }
    }

    /// Adds a case. The one without a tag comes last, and holds the tag that came if `keepsTag`, or else the object.
    public func addCase(_ number: Int, _ name: String, tag: SmartValue?, keepsTag: Bool = false, _ values: [CaseValue])
    {
        guard let union = model.union else { return }
        let hasOwnObject: Bool = union.payloadKey != nil && values.first?.label != nil
        var members: [ModelTable.Member] = values.enumerated().map { position, value in
            let key: String? = value.label ?? (tag != nil ? union.payloadKey : keepsTag ? union.tagKey : nil)
            var field: Field = Field(name: key ?? name)
            field.isFlat = key == nil
            return ModelTable.Member(field, type: value.type, start: keepsTag ? .constant : value.start) {
                [content = union.content] in
                content($0).flatMap { $0.number == number ? $0.values[position] : nil }
            }
        }
        if tag != nil, !hasOwnObject { members.append(Self.constant(union.tagKey)) }
        let table: ModelTable = ModelTable(Model.self, policy: .careful, members: members)
        model.union?.cases.append(
            ModelTable.Case(number: number, name: name, tag: tag, table: table, hasOwnObject: hasOwnObject))
    }

    private static func constant(_ key: String) -> ModelTable.Member {
        ModelTable.Member(Field(name: key), type: SmartValue.self, start: .constant) { _ in nil }
    }
}
