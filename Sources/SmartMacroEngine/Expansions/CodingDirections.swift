/// Which halves of Codable a macro writes.
struct CodingDirections {
    static let both: CodingDirections = CodingDirections(decodes: true, encodes: true)

    let decodes: Bool
    let encodes: Bool

    var protocolNames: [String] { (decodes ? ["Decodable"] : []) + (encodes ? ["Encodable"] : []) }

    /// The `init(from:)` and `encode(to:)` of a struct or an enum. Our own coders never call them, so they are written
    /// out to make a hand-written one in an extension an error.
    func codableMembers(runningHooks: Bool) -> [String] {
        let reading: [String] = block(
            "public init(from decoder: any Swift.Decoder) throws",
            [
                "let reader = try _SmartReader(decoder, of: Self.self, Self._smartTable())",
                "try self.init(_smart: reader)",
            ]
                + (runningHooks ? ["try reader.finish(&self, from: decoder)"] : []))
        let writing: [String] = block(
            "public func encode(to encoder: any Swift.Encoder) throws",
            ["try _smartWrite(to: _SmartWriter(encoder, of: Self.self, Self._smartTable()))"])
        return (decodes ? reading : []) + (encodes ? writing : [])
    }

    /// Fails if the type has a member that `macro` is about to write.
    func checkNotWrittenByHand(in members: [Declaration], macro: Macro) throws(MacroError) {
        for member: Declaration in members where member.parameters.count == 1 && !member.isStatic {
            let label: String? = member.parameters[0].label?.name
            let type: String? = member.parameters[0].type.lastWord
            let name: String
            if decodes && member.keyword.text == "init" && label == "from" && type == "Decoder" {
                name = "init(from:)"
            } else if encodes && member.name?.name == "encode" && label == "to" && type == "Encoder" {
                name = "encode(to:)"
            } else {
                continue
            }
            throw MacroError(
                "@\(macro.rawValue) writes '\(name)' itself; remove this one, or remove the macro",
                at: member.keyword.offset)
        }
    }
}
