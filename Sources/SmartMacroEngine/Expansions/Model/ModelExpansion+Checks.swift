// The mistakes in a model that would otherwise pass in silence, or show only as an error in the expansion.
extension ModelExpansion {
    private static let mappingFunctions: Set<String> = ["mappingForKey", "mappingForValue", "smartKeyStrategy"]

    /// Why the type cannot be extended. Only the request for the extension tells whether it is nested.
    static func obstacle(toExtensionIn request: MacroRequest) -> MacroError? {
        guard request.extendedType.contains("."), request.role == .extension,
            let range: Range<Int> = (try? DeclarationScanner(request.declaration).declaration())?.modifierRanges[
                "private"]
        else { return nil }
        return MacroError(
            "@SmartModel has to extend the type, which a nested private type does not allow; make it 'fileprivate'",
            at: range.lowerBound,
            fixIts: [MacroError.FixIt(message: "make it 'fileprivate'", range: range, newText: "fileprivate")])
    }

    func check(role: MacroRequest.Role) throws(MacroError) {
        if macro == .model, let other: Declaration.Attribute = type.attribute(named: Macro.subclass.rawValue) {
            throw MacroError("@SmartModel does the work of @SmartSubclass; remove one of them", at: other.offset)
        }
        if macro == .subclass { try directions.checkNotWrittenByHand(in: declaredMembers, macro: macro) }
        if directions.encodes, !directions.isWrittenByHand, !isMappable { try checkKeysDiffer() }
        for field: ModelField in fields where directions.decodes && !directions.isReadByHand {
            try field.checkIsDecodable()
        }
        if macro == .subclass, needsEmptyInitializer,
            let field: ModelField = stored.first(where: { !$0.startsItself && !$0.isWrapped })
        {
            throw MacroError(
                "'\(field.name.name)' has no initial value; give it one, or write 'required init()' to set it",
                at: field.name.offset)
        }
        guard role == .member else { return }
        for member: Declaration in declaredMembers where isDeclared { try member.checkHookCanBeCalled() }
        try checkFunctionsAreCalled()
    }

    /// Two properties may read one key, but of two that write it one would be lost.
    private func checkKeysDiffer() throws(MacroError) {
        var earlier: [String: [ModelField]] = [:]
        for field: ModelField in fields
        where !field.isIgnored && !field.isWrapped && !field.options.isFlat && field.options.access != "readOnly" {
            let key: String = field.options.firstKey ?? field.key.droppingBytes(first: 1, last: 1)
            // A style gives a name another key, which only the engine knows.
            let spelling: String =
                field.options.firstKey == nil && type.passedOn("keys", by: .model) != nil && key != key.lowercased()
                ? " " + key : key
            if let other: ModelField = earlier[spelling]?.first(where: { !$0.condition.excludes(field.condition) }) {
                throw MacroError(
                    "'\(other.name.name)' is written under the key \"\(key)\" too; give '\(field.name.name)' another, or 'access: .readOnly'",
                    at: field.name.offset)
            }
            earlier[spelling, default: []].append(field)
        }
    }

    private func checkFunctionsAreCalled() throws(MacroError) {
        if isMappable {
            guard let lineage, lineage.isCodable, let superclass: Token = lineage.superclass else { return }
            return try SubclassHooks.checkAreReachable(declaredMembers, of: type, superclass: superclass)
        }
        guard macro == .model else { return }
        for member: Declaration in declaredMembers where member.keyword.text == "func" && member.parameters.isEmpty {
            guard let function: Token = member.name else { continue }
            if Self.mappingFunctions.contains(function.name) {
                throw MacroError(
                    "'\(function.name)' is never called, since '\(name.name)' adopts no model protocol; say it with "
                        + "@SmartField or '@SmartModel(keys:)', or adopt SmartCodableX", at: function.offset)
            }
        }
    }
}
