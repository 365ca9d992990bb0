/// Which halves of Codable a macro writes.
struct CodingDirections {
    static let both: CodingDirections = CodingDirections(decodes: true, encodes: true)

    let decodes: Bool
    let encodes: Bool
    /// The type has its own `init(from:)`, or its own `encode(to:)`, so that the macro writes only the other.
    var isReadByHand: Bool = false
    var isWrittenByHand: Bool = false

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
        return (decodes && !isReadByHand ? reading : []) + (encodes && !isWrittenByHand ? writing : [])
    }

    /// The same for a union whose tag is no member, and which therefore need not be an object.
    var wholeValueMembers: [String] {
        (decodes
            ? block(
                "public init(from decoder: any Swift.Decoder) throws", ["self = try _SmartReader.union(from: decoder)"])
            : [])
            + (encodes
                ? block(
                    "public func encode(to encoder: any Swift.Encoder) throws",
                    ["try _SmartWriter.write(union: self, to: encoder)"]) : [])
    }

    /// Fails if the type has a member that `macro` is about to write.
    func checkNotWrittenByHand(in members: [Declaration], macro: Macro) throws(MacroError) {
        guard
            let member = members.first(where: {
                (decodes && $0.isDecodingInitializer) || (encodes && $0.isEncodingFunction)
            })
        else { return }
        throw MacroError(
            "@\(macro.rawValue) writes '\(member.isEncodingFunction ? "encode(to:)" : "init(from:)")' itself; remove this one, or remove the macro",
            at: member.keyword.offset)
    }
}

extension Declaration {
    var isDecodingInitializer: Bool { keyword.text == "init" && takesOnly("from", "Decoder") }
    var isEncodingFunction: Bool { name?.name == "encode" && !isStatic && takesOnly("to", "Encoder") }

    private func takesOnly(_ label: String, _ type: String) -> Bool {
        parameters.count == 1 && parameters[0].label?.name == label && parameters[0].type.lastWord == type
    }
}
