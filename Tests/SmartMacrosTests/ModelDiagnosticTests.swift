import Foundation
import SmartMacroEngine
import Testing

/// In each row, `»` marks where the diagnostic must point, and the text is part of its message.
@Suite struct ModelDiagnosticTests {
    private func request(_ marked: String, role: MacroRequest.Role = .member) -> MacroRequest {
        var request = MacroRequest(declaration: marked.replacingOccurrences(of: "»", with: ""), role: role)
        request.missingConformances = ["Decodable", "Encodable", "SmartDeclaredModel", "SmartMappable"]
        return request
    }

    private func check(_ fault: MacroError?, _ marked: String, _ message: String, fixed: String? = nil) {
        #expect(fault?.message.contains(message) == true, "\(fault?.message ?? "nothing")")
        #expect(fault?.offset == marked.components(separatedBy: "»")[0].utf8.count)
        var bytes = Array(request(marked).declaration.utf8)
        if let fixIt = fault?.fixIts.first { bytes.replaceSubrange(fixIt.range, with: fixIt.newText.utf8) }
        #expect(String(decoding: bytes, as: UTF8.self) == fixed ?? request(marked).declaration)
    }

    private func error(of macro: Macro, _ request: MacroRequest) -> MacroError? {
        if case .failure(let error) = macro.expand(request) { error } else { nil }
    }

    private static let rows: [(String, String)] = [
        ("»enum A { case b }", "only to a struct or a class; for an enum use @SmartUnion"),
        ("»actor A {}", "only to a struct or a class"),
        ("»@SmartSubclass class A: B {}", "remove one of them"),
        ("struct A { let a: Int; @SmartField(\"a\") let »b: Int }", "'a' is written under the key \"a\" too"),
        ("struct A { @SmartField(»dateFormat: .day) let a: String }", "needs a Date, but 'a' is of type String"),
        ("struct A { @SmartField(access: .writeOnly) let »a: Int }", "'a' is not decoded"),
        ("struct A { »#fields(2) }", "cannot see what '#fields' declares"),
        ("struct A { @SmartField(»default: 1) var a = 2 }", "both an initial value and 'default:'"),
        ("struct A { @SmartField(»default: 1) @W var a: Int }", "is wrapped"),
        ("struct A { »@SmartField(\"k\", flat: true) let a: B }", "a flat property has no key"),
        ("struct A { »@SmartField(\"k\", ignored: true) var a = 1 }", "neither read nor written"),
        ("struct A { @SmartField(»flat: isFlat) let a: B }", "'flat' must be written as 'true' or 'false'"),
        ("struct A { @SmartField(dateFormat: .b, »transformer: C()) let a: Date }", "give only one"),
        ("struct A { @SmartField(\"a\") »@SmartField(\"b\") let a: Int }", "takes one @SmartField"),
        ("struct A {\n#if B\n»@SmartField(\"a\")\n#endif\nlet a: Int }", "put the whole property inside"),
        ("struct A { @SmartField(ignored: true) let »a: Int }", "'a' is not decoded, so it needs an initial value"),
        ("struct A { let »a: Int; enum CodingKeys: CodingKey {} }", "'a' is not decoded"),
        ("struct A { enum CodingKeys: CodingKey { case »b } }", "'b' names no stored property"),
        ("struct A { »typealias CodingKeys = B }", "needs 'CodingKeys' to be an enum"),
        ("struct A { static func »mappingForKey() -> B { nil } }", "never called, since 'A' adopts no model protocol"),
        ("class A { class func »smartKeyStrategy() -> B { nil } }", "or adopt SmartCodableX"),
    ]

    @Test func aDefaultWithoutItsTypeHasAFix() {
        let marked = "struct A { @SmartField(»default: .medium) let a: Size? }"
        check(
            error(of: .model, request(marked)), marked, "write 'Size.medium'",
            fixed: "struct A { @SmartField(default: Size.medium) let a: Size? }")
    }

    @Test(arguments: rows) func aMistakeIsAnErrorAtItsPlace(marked: String, message: String) {
        check(error(of: .model, request(marked)), marked, message)
    }

    @Test func aHookThatCouldNotBeCalledIsAnError() {
        let mutating = "struct A { »mutating func validate() {} }"
        check(error(of: .model, request(mutating)), mutating, "never called", fixed: "struct A {  func validate() {} }")
        let hidden = "class A: B { func »didFinishMapping() {} }"
        var subclass = request(hidden)
        subclass.missingConformances = ["SmartDeclaredModel"]
        check(error(of: .model, subclass), hidden, "mark it 'override'")
    }

    @Test func aNestedPrivateTypeHasToBeFileprivate() {
        var nested = request("»private struct A {}", role: .extension)
        nested.extendedType = "Outer.A"
        check(error(of: .model, nested), "»private struct A {}", "nested private", fixed: "fileprivate struct A {}")
    }

    @Test(arguments: [
        ("»@SmartField static var a = 1", "@SmartModel struct A {}", "only to a stored property"),
        ("»@SmartField var a: Int { 1 }", "@SmartModel struct A {}", "only to a stored property"),
        ("»@SmartField func a() {}", "@SmartModel struct A {}", "only to a stored property"),
        ("»@SmartField var a = 1", "struct A: Codable {}", "add @SmartModel to the type"),
    ])
    func aFieldThatWouldHaveNoEffectIsAnError(marked: String, enclosing: String, message: String) {
        var field = request(marked, role: .peer)
        field.enclosingDeclaration = enclosing
        check(error(of: .field, field), marked, message)
    }

    @Test func aConstantDrawsAWarningUnlessItIsMarked() {
        let marked = "struct A { let »a = 1; @SmartField let b = 2; @SmartField(ignored: true) let c = 3 }"
        var warnings: [MacroError] = []
        #expect((try? Macro.model.expand(request(marked), warnings: &warnings).get()) != nil)
        #expect(warnings.count == 1)
        check(
            warnings.first, marked, "'@SmartField(default:)'",
            fixed: marked.replacingOccurrences(of: "let »", with: "var "))
    }
}
