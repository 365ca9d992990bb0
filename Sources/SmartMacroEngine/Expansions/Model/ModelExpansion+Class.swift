// A class reads and writes its own fields in `init(from:)` and `encode(to:)`, and leaves the rest to its superclass.
//
// The compiler shows a line of the expansion that does not fit, comment and all, so the comments there give advice.
extension ModelExpansion {
    func classMembers(_ lineage: Lineage) -> [String] {
        let override: String = lineage.hasDeclaredAncestor ? "override " : ""
        let modifiers: String = isDeclared ? "\(access) \(override)class" : "private static"
        var lines: [String] = block("\(modifiers) func \(tableFunction)() -> _SmartTable", table)
        if directions.decodes {
            lines += emptyInitializer(lineage) + (directions.isReadByHand ? [] : initializer(lineage)) + emptyHooks
        }
        if directions.encodes, !directions.isWrittenByHand { lines += encoder(lineage) }
        return lines
    }

    /// A subclass that only `@SmartSubclass` describes keeps its table to itself.
    private var tableFunction: String { isDeclared ? "_smartTable" : "_smartOwnTable" }

    private var coderArguments: String { "of: \(model).self, \(model).\(tableFunction)()" }

    /// Whether `@SmartSubclass` has to write the `init()` that a class no longer inherits once it has `init(from:)`.
    var needsEmptyInitializer: Bool {
        // A class that is only Codable can do without it, so any initializer may assign its properties.
        let isAssignedElsewhere: Bool = !isMappable && !initializers.isEmpty && !stored.allSatisfy(\.startsItself)
        return directions.decodes && !initializers.contains(where: \.parameters.isEmpty) && !isAssignedElsewhere
    }

    private var access: String { type.modifiers.contains("open") ? "open" : "public" }

    /// Keeps the `init()` that a class loses by declaring `init(from:)`, wherever it is certain that it had one.
    private func emptyInitializer(_ lineage: Lineage) -> [String] {
        guard macro == .model else {
            let line: String = "public required init() { super.init() }  // The superclass needs 'required init()'."
            return needsEmptyInitializer ? [line] : []
        }
        guard initializers.allSatisfy({ $0.modifiers.contains("convenience") && !$0.parameters.isEmpty }) else {
            return []
        }
        let override: String = lineage.superclass?.name == "NSObject" ? "override " : ""
        if isMappable {
            let body: String = lineage.isCodable ? "{ super.init() }" : "{}"
            return [
                "public required \(override)init() \(body)  // If this does not fit, write 'required init()' yourself."
            ]
        }
        let isKnown: Bool = lineage.superclass == nil || !override.isEmpty
        return isKnown && stored.allSatisfy(\.startsItself) ? ["\(override)init() {}"] : []
    }

    private func initializer(_ lineage: Lineage) -> [String] {
        let head: String = "init(from decoder: any Swift.Decoder) throws"
        let opening: String = "let reader = try _SmartReader(decoder, \(coderArguments))"
        let finish: String = "try reader.finish(self as \(model), from: decoder)"
        // If `#if` removes every use, the constant would draw a warning.
        var body: [String] = fields.contains(where: \.condition.isAlwaysTrue) ? [] : ["_ = reader"]
        body += fields.flatMap { $0.reading(in: model) }
        // Each class reads its fields right after it has opened its reader.
        let call: [String] = lineage.inherited.decodes ? ["try super.init(from: decoder)\(advice(lineage))"] : []
        let whole: [String] = fields.allSatisfy(\.startsItself) ? call + [opening] + body : [opening] + body + call
        guard isDeclared, lineage.superclass != nil, !lineage.inherited.decodes else {
            return block("public required \(head)", whole + (isDeclared ? [finish] : []))
        }
        // The hooks need `self`, and so have to follow the `super.init()` that Swift would add at the very end. But text does
        // not tell a superclass from a protocol. A final class gets round that with two initializers.
        if type.modifiers.contains("final") {
            return block("public convenience \(head)", [opening, "try self.init(_smart: reader)", finish])
                + block("public init(_smart reader: borrowing _SmartReader) throws", body)
        }
        if lineage.superclass?.name == "NSObject"
            || declaredMembers.contains(where: { $0.modifiers.contains("override") })
        {
            body += ["super.init()", finish]
        } else if declaredMembers.contains(where: \.isHook) {
            body.append("\(finish)  // If this does not fit, make the class final, or write 'override init()'.")
        }
        return block("public required \(head)", [opening] + body)
    }

    private func encoder(_ lineage: Lineage) -> [String] {
        var body: [String] = lineage.inherited.encodes ? ["try super.encode(to: encoder)"] : []
        body.append("let writer = try _SmartWriter(encoder, \(coderArguments))")
        if !fields.contains(where: \.condition.isAlwaysTrue) { body.append("_ = writer") }
        let override: String = lineage.inherited.encodes ? "override " : ""
        var lines: [String] = block(
            "\(access) \(override)func encode(to encoder: any Swift.Encoder) throws",
            body + fields.flatMap { $0.writing(directions) })
        lines[0] += advice(lineage)
        return lines
    }

    private func advice(_ lineage: Lineage) -> String {
        guard macro == .model, lineage.superclass != nil, !lineage.hasDeclaredAncestor else { return "" }
        return "  // If this does not fit, write '@SmartModel(codableSuperclass: \(!lineage.isCodable))'."
    }

    /// The hooks that a base class lacks. A subclass without the macro has no table that could name its own, so they
    /// are only called if they override these. None is written where it might hide one that the class is given.
    private var emptyHooks: [String] {
        guard macro == .model, !isMappable, !type.modifiers.contains("final"), type.listsOnlyFamiliarProtocols else {
            return []
        }
        let declared: [String] = declaredMembers.filter { $0.parameters.isEmpty && !$0.isStatic }
            .flatMap { [$0.name?.name ?? ""] + $0.properties.map(\.name.name) }
        return [("didFinishMapping", ""), ("validate", " throws")].filter { !declared.contains($0.0) }.map {
            "\(access) func \($0.0)()\($0.1) {}  // Declare this hook in the body of the class, or make the class final."
        }
    }
}
