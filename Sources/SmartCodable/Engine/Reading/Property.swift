/// Where a property's value may come from when the JSON does not give it.
package enum Declared {
    /// The model that is being updated.
    case current
    /// The same, as the last word on a property for which the update has no usable value.
    case unchanged
    /// What the model declares.
    case initial
    /// The property's wrapper.
    case wrapper
}

/// A field in one object: what the model asks, and what the JSON offers. An element of a collection is one too, with a
/// field that asks nothing.
package struct Property {
    var field: Field
    let object: Cursor
    /// The key that errors name, if the model has one of its own for the field.
    let codingKey: (any CodingKey)?
    /// The value to try first, if `isPresent`.
    private(set) var node: Int = 0
    private(set) var isPresent: Bool = false
    /// Further values to try, none of them null.
    private var alternatives: [Int] = []
    /// Set if the value at `node` has been read already, in vain.
    var failure: ReadFailure?
    /// A value that is absent or unusable leaves the current one.
    var isUpdating: Bool = false
    /// Paths inside the value name `key`, and not the key that was sent, as they do wherever a model renames keys.
    var isAliased: Bool = true
    /// What the collection does with a bad element, if this is one.
    var badElements: BadElements?

    /// A field whose value is at `node`, or is absent if that is 0.
    @inline(__always)
    init(_ field: Field, in object: Cursor, at node: Int = 0, codingKey: (any CodingKey)? = nil) {
        (self.field, self.object, self.codingKey) = (field, object, codingKey)
        (self.node, isPresent) = (node, node != 0)
    }

    /// A value that has failed, and that no object is needed to find.
    init(_ field: Field = Field(name: ""), standingAloneAt cursor: Cursor, after failure: ReadFailure) {
        self.init(field, in: cursor)
        (node, isPresent, self.failure) = (cursor.node, true, failure)
    }

    var context: DecodingContext { @inline(__always) get { object.context } }

    var key: any CodingKey {
        field.ownsKey ? PathKey(stringValue: field.firstKey) : codingKey ?? PathKey(stringValue: field.name)
    }

    /// The cursor of the value.
    var cursor: Cursor {
        @inline(__always) get {
            var cursor: Cursor = object.at(node)
            if field.isFlat { cursor.mode.insert(.sharesObject) }
            if field.isRequired { cursor.mode.insert(.required) }
            return field.isAlwaysTolerant ? cursor.tolerant : cursor
        }
    }

    /// Finds the values under the field's keys.
    mutating func locate(style: KeyStyle) {
        let isFlat: Bool = field.isFlat && field.access != .writeOnly
        (node, isPresent, alternatives) = (isFlat ? object.node : 0, isFlat, [])
        guard !field.isFlat, !field.isIgnored || (field.transformer != nil && field.access != .writeOnly) else {
            return
        }
        if field.keys.isEmpty {
            node = object.member(field.name, style: style)
            isPresent = node != 0
        }
        for key in field.keys {
            // Two keys may lead to one value. Reading it twice would double the work at each level.
            guard let value = object.value(forKey: key, style: style), !isPresent || value != node,
                !alternatives.contains(value)
            else { continue }
            let isNull: Bool = object.document[value].kind == .null
            if !isPresent || (!isNull && object.document[node].kind == .null) {
                (node, isPresent) = (value, true)
            } else if !isNull, !field.isIgnored {
                alternatives.append(value)
            }

        }
        guard isPresent else { return }
        object.document.mark(node, as: .read)
        context.journal.membersFound &+= 1
    }

    /// Keeps what was sent for an ignored property out of the extras, which would write it.
    func withhold() {
        guard object.kind == .object else { return }
        for key in field.keys + [field.name] {
            if let node = object.value(forKey: key, style: context.scopedStyle ?? context.settings.keyStyle) {
                object.document.mark(node, as: .read)
            }
        }
    }

    /// Takes the value under the property's own name, in place of its keys.
    mutating func locateByName() {
        let keys: [String] = field.keys
        field.keys = []
        locate(style: .unchanged)
        field.keys = keys
    }

    /// What the property becomes: the value that was sent, or else what the fallback function gives.
    @inline(__always)
    func value<Value>(by codec: Codec<Value>, declared: (Declared) -> Value?) throws(ReadFailure) -> Value {
        do { return try sent(by: codec) { isUpdating ? declared(.current) : nil } } catch {
            return try standIn(after: error, codec, declared)
        }
    }

    // Generic code makes room on entry for all its temporaries, so the rare ways of reading are functions of their own.

    @inline(never)
    func standIn<Value>(after failure: ReadFailure, _ codec: Codec<Value>, _ declared: (Declared) -> Value?)
        throws(ReadFailure) -> Value
    {
        guard let value = try fallback(after: failure, codec, declared) else { throw failure }
        return value
    }

    /// The first value that was sent and can be read, as it is or converted.
    @inline(__always)
    func sent<Value>(by codec: Codec<Value>, current: () -> Value?) throws(ReadFailure) -> Value {
        guard isPresent else { throw ReadFailure(.missing) }
        do throws(ReadFailure) {
            if let failure { throw failure }
            return try field.rules.isEmpty
                ? read(by: codec, current: current) : checked(by: codec, current: current)
        } catch {
            guard !alternatives.isEmpty else { throw error }
            return try alternative(after: error, by: codec, current: current)
        }
    }

    @inline(never)
    private func alternative<Value>(after failure: ReadFailure, by codec: Codec<Value>, current: () -> Value?)
        throws(ReadFailure) -> Value
    {
        for alternative in alternatives where context.finalError == nil {
            var other: Property = self
            other.node = alternative
            object.document.mark(alternative, as: .read)
            if let value = try? other.checked(by: codec, current: current) { return value }
        }
        throw failure
    }

    /// Tries what was sent ahead of any fallback, and remembers if that fails.
    @inline(__always)
    mutating func attempt<Value>(by codec: Codec<Value>) -> Value? {
        do { return .some(try sent(by: codec) { nil }) } catch { (failure, alternatives) = (error, []) }
        return nil
    }

    /// The value that was sent, unless it breaks a rule.
    @inline(never)
    private func checked<Value>(by codec: Codec<Value>, current: () -> Value?) throws(ReadFailure) -> Value {
        let start: DecodingContext.Checkpoint = context.checkpoint
        let value: Value = try read(by: codec, current: current)
        // Neither the start of a value nor what is left of a faulty one says anything about the whole.
        guard !field.rules.isEmpty, !cursor.isUnfinished, !context.hasProblems(since: start) else { return value }
        let broken: [String] = field.rulesBroken(by: codec.content(of: value), in: context)
        guard !broken.isEmpty else { return value }
        context.rollBack(to: start)
        throw cursor.failure(breaking: broken)
    }

    private func read<Value>(by codec: Codec<Value>, current: () -> Value?) throws(ReadFailure) -> Value {
        guard field.transformer == nil, !field.isFlat else { return try readUnusually(by: codec, current: current) }
        return try readPlainly(by: codec, current: current)
    }

    @inline(never)
    private func readUnusually<Value>(by codec: Codec<Value>, current: () -> Value?) throws(ReadFailure) -> Value {
        if let value = try transformed(by: codec, current: current) { return value }
        if field.isFlat, codec.isOptional, cursor.kind != .null, current().map(codec.isNone) != false {
            return try flatOptional(by: codec)
        }
        return try readPlainly(by: codec, current: current)
    }

    @inline(__always)
    private func readPlainly<Value>(by codec: Codec<Value>, current: () -> Value?) throws(ReadFailure) -> Value {
        let cursor: Cursor = cursor
        if cursor.kind == .null, cursor.fallsBack || codec.isOptional { throw ReadFailure(.null) }
        let hasAlias: Bool = isAliased && !field.isFlat && (cursor.entry.isContainer || codec.table != nil)
        func read() throws(ReadFailure) -> Value {
            isUpdating ? try updated(by: codec, current: current) : try codec.read(at: cursor)
        }
        return hasAlias ? try cursor.known(as: key, in: object.node, read) : try read()
    }

    @inline(never)
    private func updated<Value>(by codec: Codec<Value>, current: () -> Value?) throws(ReadFailure) -> Value {
        guard var value = current() else { return try codec.read(at: cursor) }
        try codec.update(&value, at: cursor)
        return value
    }

    /// What the field's transformer makes of the value; nil if that is to be read in the usual way.
    @inline(never)
    private func transformed<Value>(by codec: Codec<Value>, current: () -> Value?) throws(ReadFailure) -> Value? {
        guard let transformer = field.transformer else { return nil }
        let cursor: Cursor = cursor
        if context.progress != nil, cursor.remembers(codec, .field(field.name)) {
            return try cursor.remembering(codec, .field(field.name)) { () throws(ReadFailure) -> Value in
                try read(by: codec, current: current)
            }
        }
        if let elementwise = codec.elementwise(by: transformer), cursor.kind != .null {
            return .some(try elementwise.read(at: cursor))
        }
        let value: Value? = try cursor.transformed(by: transformer, as: codec, over: field.isFlat ? current() : nil)
        guard value == nil,
            field.isIgnored || !codec.traits.contains(.primitive) || !object.policy.contains(.bypassesTransformers)
        else { return value }
        throw ReadFailure(cursor.kind == .null ? .null : .invalid)
    }

    /// A flat optional is nil unless the object has one of its keys, since nil is written as no key at all.
    @inline(never)
    private func flatOptional<Value>(by codec: Codec<Value>) throws(ReadFailure) -> Value {
        let (start, found): (DecodingContext.Checkpoint, Int) = (context.checkpoint, context.journal.membersFound)
        let document: Document = object.document
        // What is no model takes every key, so it counts only if there is one that nothing else has read.
        if codec.table != nil || document.keys(of: node).contains(where: { !document[$0 + 1].marks.contains(.read) }) {
            do {
                let value: Value = try codec.read(at: cursor)
                if context.journal.membersFound != found { return value }
            } catch {
                if context.journal.membersFound != found || context.finalError != nil { throw error }
            }
        }
        context.rollBack(to: start)
        guard !field.isRequired, let none = codec.defaultValue(at: object) else { throw ReadFailure(.missing) }
        return none
    }
}

extension DecodingContext {
    /// Runs a call that only finds what a field's type and transformer make of a value.
    func value<Value>(of field: Field, in json: SmartValue, formats: Formats) throws -> Value {
        var plain: Field = Field(name: field.name)
        plain.transformer = field.transformer
        let codec: Codec<Value> = catalog.scope(formats).codec()
        return try run(Value.self, on: .tree(.object(SmartObject([(field.name, json)])))) { root throws(ReadFailure) in
            var property: Property = Property(plain, in: root.with(root.mode.union(.insideModel)))
            property.locate(style: .unchanged)
            return json.isNull && plain.transformer == nil
                ? try codec.read(at: property.cursor) : try property.sent(by: codec) { nil }
        }
    }
}
