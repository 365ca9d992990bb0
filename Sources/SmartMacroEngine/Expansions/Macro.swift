/// The macros of this plugin, each under the name that its `#externalMacro` gives.
package enum Macro: String, CaseIterable, Sendable {
    case subclass = "SmartSubclass"
    case rawCodable = "RawCodable"
    case union = "SmartUnion"
    case tag = "SmartTag"
    case model = "SmartModel"
    case field = "SmartField"

    /// The source that the macro adds, or the reason why it cannot.
    package func expand(_ request: MacroRequest) -> Result<String, MacroError> {
        var warnings: [MacroError] = []
        return expand(request, warnings: &warnings)
    }

    /// Also gives the faults that do not stop the macro.
    package func expand(_ request: MacroRequest, warnings: inout [MacroError]) -> Result<String, MacroError> {
        if self == .model, let error: MacroError = ModelExpansion.obstacle(toExtensionIn: request) {
            return .failure(error)
        }
        do throws(MacroError) {
            let lines: [String] = try lines(for: request, warnings: &warnings)
            return .success(lines.joined(separator: "\n"))
        } catch {
            // The error goes with the members alone, so that it shows once. The conformance makes sure that the
            // compiler asks for them, and spares the user an error at each place that relies on it.
            guard request.role == .extension else { return .failure(error) }
            let lines: [String] =
                self == .model ? ModelExpansion.extensionAfterError(request) : request.conformance(to: .both)
            return .success(lines.joined())
        }
    }

    /// Runs every macro in every role on any text at all. This is the entry point for fuzzing.
    package static func expandAll(_ declaration: String) -> [Result<String, MacroError>] {
        allCases.flatMap { (macro: Macro) -> [Result<String, MacroError>] in
            macro.roles.map { (role: MacroRequest.Role) -> Result<String, MacroError> in
                var request: MacroRequest = MacroRequest(declaration: declaration, role: role)
                if role == .extension { request.missingConformances = ["Decodable", "Encodable"] }
                request.enclosingDeclaration = declaration
                return macro.expand(request)
            }
        }
    }

    private var roles: [MacroRequest.Role] {
        switch self {
        case .subclass: [.member]
        case .rawCodable, .union, .model: [.member, .extension]
        case .tag, .field: [.peer]
        }
    }

    private func lines(for request: MacroRequest, warnings: inout [MacroError]) throws(MacroError) -> [String] {
        let scanner: DeclarationScanner = try DeclarationScanner(request.declaration)
        switch self {

        case .rawCodable:
            let expansion: RawCodableExpansion = try RawCodableExpansion(scanner, request: request)
            return request.role == .extension ? request.conformance(to: .both) : expansion.members
        case .union:
            let expansion: UnionExpansion = try UnionExpansion(scanner, request: request)
            return request.role == .extension ? expansion.extension : expansion.members
        case .tag:
            try UnionTag.checkPlacement(scanner, request: request)
            return []
        case .model, .subclass:
            let expansion: ModelExpansion = try ModelExpansion(scanner, for: self, request: request)
            if request.role == .extension { return expansion.extension }
            warnings += expansion.warnings
            return expansion.members
        case .field:
            try FieldOptions.checkPlacement(scanner, request: request)
            return []
        }
    }
}
