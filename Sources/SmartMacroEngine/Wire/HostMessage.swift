/// A message from the compiler. Only what the macros use is named, so that newer compilers can add to it.
struct HostMessage: Decodable {
    struct CapabilityRequest: Decodable {}

    struct Expansion: Decodable {
        struct MacroName: Decodable {
            let typeName: String
        }

        let macro: MacroName
        let macroRole: String
        let declSyntax: Syntax
        let extendedTypeSyntax: Syntax?
        /// `struct Placeholder: Decodable, Encodable {}`; absent if no conformance is missing.
        let conformanceListSyntax: Syntax?
        /// The enclosing declarations, innermost first.
        let lexicalContext: [Syntax]?
    }

    struct Syntax: Decodable {
        let source: String
        /// Where `source` starts, leading comments and line breaks included.
        let location: SourcePosition
    }

    let getCapability: CapabilityRequest?
    let expandAttachedMacro: Expansion?
}

/// A place in a source file, in UTF-8 bytes.
struct SourcePosition: Codable {
    let fileName: String
    let offset: Int
}
