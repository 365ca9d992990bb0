/// An answer to the compiler. Exactly one of its properties is set.
struct PluginMessage: Encodable {
    struct CapabilityResult: Encodable {
        /// Later versions only add to this one.
        let capability: [String: Int] = ["protocolVersion": 7]
    }

    struct ExpansionResult: Encodable {
        let expandedSource: String?
        let diagnostics: [Diagnostic]
    }

    struct Diagnostic: Encodable {
        let message: String
        let position: SourcePosition
        let severity: String = "error"
        // The compiler insists on these, even when they are empty.
        let highlights: [String] = []
        let notes: [String] = []
        let fixIts: [String] = []
    }

    var getCapabilityResult: CapabilityResult?
    var expandMacroResult: ExpansionResult?

    static let capability: PluginMessage = PluginMessage(getCapabilityResult: CapabilityResult())

    static func expansion(_ source: String) -> PluginMessage {
        PluginMessage(expandMacroResult: ExpansionResult(expandedSource: source, diagnostics: []))
    }

    static func error(_ message: String, at position: SourcePosition) -> PluginMessage {
        let diagnostic: Diagnostic = Diagnostic(message: message, position: position)
        return PluginMessage(expandMacroResult: ExpansionResult(expandedSource: nil, diagnostics: [diagnostic]))
    }
}
