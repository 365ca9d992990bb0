/// Finds hooks that would never be called.
///
/// A base class that does not declare a hook takes the protocol's default, and Swift then uses that default for every
/// subclass too. A subclass's hook that compiles without `override` is exactly that case.
enum SubclassHooks {
    /// Each hook, as the base class has to declare it.
    private static let declarations: [String: String] = [
        "mappingForKey": "class func mappingForKey() -> [SmartKeyTransformer]? { nil }",
        "mappingForValue": "class func mappingForValue() -> [SmartValueTransformer]? { nil }",
        "smartKeyStrategy": "class func smartKeyStrategy() -> JSONDecoder.SmartKeyDecodingStrategy? { nil }",
        "didFinishMapping": "func didFinishMapping() {}",
    ]

    static let modelProtocols: Set<String> = [
        "SmartCodable", "SmartCodableX", "SmartDecodable", "SmartEncodable",
    ]

    static func checkAreReachable(_ members: [Declaration], of type: Declaration, superclass: Token) throws(MacroError)
    {
        // The class that adopts the protocol supplies the hooks itself.
        if type.lists(anyOf: modelProtocols) { return }
        for member: Declaration in members where member.keyword.text == "func" && member.parameters.isEmpty {
            guard let name: Token = member.name, let declaration: String = declarations[name.name],
                !member.modifiers.contains("override")
            else { continue }
            throw MacroError(
                "'\(name.name)' is never called unless it overrides the base class's; mark it 'override', and add "
                    + "'\(declaration)' to '\(superclass.name)' or its ancestor that adopts SmartCodable "
                    + "(if none does, list SmartCodable after '\(superclass.name)' here instead)",
                at: name.offset)
        }
    }
}
