extension JSONStream {
    /// The finished text as a tree. Of repeated keys the last counts, as in Foundation, unless it yields.
    ///
    /// - Parameter mergingObjects: Whether two objects under one key become one, as the property `user` and the dotted
    ///   key `user.name` have to.
    func tree(mergingObjects: Bool) throws -> SmartValue {
        var repairs: [TextRepair]?
        let document: Document = try Document(parsing: writer.output.contents, syntax: [], repairs: &repairs)
        defer { document.deallocate() }
        guard mayRepeatKeys else { return try document.value(at: 0) }
        var merger: MemberMerger = MemberMerger(
            document: document, mergesObjects: mergingObjects,
            refusesLosses: nodes.contents.contains { $0.holdsFlatModel && $0.mayRepeatKeys })
        return try merger.value(at: 0, over: nil, yielding: false)
    }
}

/// Makes a tree of text in which an object may have a key twice.
private struct MemberMerger {
    let document: Document
    let mergesObjects: Bool
    /// A model and a flat one inside it may have a key in common. Only if their values are equal is neither lost.
    let refusesLosses: Bool
    var stack: StackGuard = StackGuard()

    mutating func value(at node: Int, over earlier: SmartObject?, yielding: Bool) throws -> SmartValue {
        guard stack.hasRoom() else { throw SmartValueError(.stackExhausted) }
        if document[node].kind == .array {
            return .array(try document.elements(of: node).map { try value(at: $0, over: nil, yielding: false) })
        }
        guard document[node].kind == .object else { return document.shallowValue(at: node) }
        var members: SmartObject = earlier ?? SmartObject()
        let keys: [Int] = Array(document.keys(of: node))
        for key in keys where !yielding && !yields(key) { try put(key, into: &members) }
        for key in keys where yielding || yields(key) {
            let name: String = document.string(at: key)
            let earlier: SmartValue? = members[name]
            guard earlier == nil || (mergesObjects && earlier?.object != nil && document[key + 1].kind == .object)
            else { continue }
            members[name] = try value(at: key + 1, over: earlier?.object, yielding: earlier != nil)
        }
        for key in keys where mark(before: key) == .tab {
            let name: String = document.string(at: key)
            members[name] = members[name].map(Self.list)
        }
        guard keys.contains(where: yields) else { return .object(members) }
        // A member that yields was put in last, but keeps the place where it was written.
        var ordered: SmartObject = SmartObject()
        for name in (earlier?.map(\.key) ?? []) + keys.map(document.string(at:)) + members.map(\.key) {
            ordered[name] = members[name]
        }
        return .object(ordered)
    }

    /// A key is never the first thing in the text, so there is a byte before its opening quote.
    private func mark(before key: Int) -> UInt8? { document.text(of: document[key]).baseAddress?[-2] }

    private func yields(_ key: Int) -> Bool { mark(before: key) == .space }

    /// The list that an object stands for if all its keys are positions, with null in any gap.
    private static func list(_ value: SmartValue) -> SmartValue {
        let positions: [Int] = value.object?.keys.compactMap(\.listPosition) ?? []
        guard let last = positions.max(), positions.count == value.object?.count else { return value }
        return .array((0...last).map { value[String($0)] ?? .null })
    }

    private mutating func put(_ key: Int, into members: inout SmartObject) throws {
        let name: String = document.string(at: key)
        let earlier: SmartValue? = mergesObjects ? members[name] : nil
        // A nil property does not take away what a dotted key has written.
        if document[key + 1].kind == .null, earlier?.object != nil { return }
        let later: SmartValue = try value(at: key + 1, over: earlier?.object, yielding: false)
        if refusesLosses, let lost = members[name],
            (lost.string ?? lost.description) != (later.string ?? later.description), earlier?.object == nil,
            later.object == nil || !mergesObjects
        {
            let reason: String = "A model and its flat member both have the key '\(name)', with different values."
            throw EncodingError.invalidValue(later, EncodingError.Context(codingPath: [], debugDescription: reason))
        }
        guard let earlier, earlier != .null, (earlier.object == nil) != (later.object == nil) else {
            members[name] = later
            return
        }
        // With no object to hold them, the members of `user.name` go beside `user`, under their whole keys.
        members[name] = earlier.object == nil ? earlier : later
        for (inner, member) in earlier.object ?? later.object ?? SmartObject() { members["\(name).\(inner)"] = member }
    }
}
