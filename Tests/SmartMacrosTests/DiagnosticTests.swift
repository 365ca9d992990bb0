import Foundation
import SmartMacroEngine
import Testing

/// In each row, `»` marks where the error must point, and the text is part of its message.
@Suite struct DiagnosticTests {
    private func check(
        _ macro: Macro, _ marked: String, _ message: String, missing: [String] = [], inside enclosing: String? = nil
    ) {
        let parts = marked.components(separatedBy: "»")
        var request = MacroRequest(declaration: parts.joined())
        request.missingConformances = missing
        request.enclosingDeclaration = enclosing
        guard case .failure(let error) = macro.expand(request) else {
            Issue.record("no error for \(marked)")
            return
        }
        #expect(error.message.contains(message))
        #expect(error.offset == parts[0].utf8.count)
    }

    private static let subclassRows: [(String, String)] = [
        ("/* é */ public »struct A: B {}", "applies only to a class"),
        ("»actor A: B {}", "applies only to a class"),
        ("class »A {}", "'A' has no superclass; remove @SmartSubclass"),
        ("class »A<T: B>: SmartCodable where T: C {}", "has no superclass"),
        ("class A: B { required »init(from d: any Swift.Decoder) throws {} }", "writes 'init(from:)' itself; remove"),
        ("class A: B { override »func encode(to e: Encoder) throws {} }", "writes 'encode(to:)' itself"),
        ("class A: »NSObject, SmartCodable {}", "adopt that here and remove @SmartSubclass"),
        ("class A: B { var »a: Int }", "'a' has no initial value; give it one, or write 'required init()'"),
        ("class A: B { let »a: Int? }", "'a' has no initial value"),
        ("class A: B { var »a: Optional<Int> }", "'a' has no initial value"),

        ("class A: B {\n#if C\n»@D\n#endif\nvar a = 1 }", "put the whole property inside the '#if'"),
        ("class A: B { var a = 1\n»#fields(2) }", "cannot see what '#fields' declares"),
        ("class A: B { »typealias CodingKeys = C }", "needs 'CodingKeys' to be an enum"),
        ("class A: B { enum CodingKeys: CodingKey { case »b } }", "'b' names no stored property"),
        (
            "class A: B { let »a: Int; init() {}; enum CodingKeys: CodingKey {} }",
            "is not decoded, so it needs an initial value"
        ),
        ("class A: B { func »didFinishMapping() {} }", "add 'func didFinishMapping() {}' to 'B' or its ancestor"),
        ("class A: B { static func »mappingForKey() -> C { nil } }", "'class func mappingForKey() -> [Smart"),
        ("class A: B, Sendable { class func »mappingForValue() -> C { nil } }", "mark it 'override'"),
        ("class A: B { static func »smartKeyStrategy() -> C { nil } }", "class func smartKeyStrategy()"),
    ]

    private static let unreadableRows: [(String, String)] = [
        ("class A: B { var a = »\"x\n}", "this string is never closed"),
        ("class A: B { var a = \"\\»(x }", "this interpolation is never closed"),
        ("class A: B { var a = »#/x }", "this regex literal is never closed"),
        ("class A: B { »/* /* */ }", "this comment is never closed"),
        ("class A: B { var »`a = 1 }", "this backtick is never closed"),
        ("class A: B »{ var a = 1", "this '{' is never closed"),
        ("class A: B { var a = (1»] }", "this ']' closes nothing"),
        ("class A: B { »novel var a = 1 }", "expected a declaration"),
        ("class A: B { var »= 1 }", "expected the name of a property"),
        ("class A: B { var a »}", "expected a type or an initial value"),
        ("class A: B { var a = 1, b »}", "expected a type or an initial value"),
        ("class A: B { var a: »= 1 }", "expected a type"),
        ("class A: B {\n#if C\nvar a = 1\n»}", "expected '#endif'"),
        ("class A: B {\n»#else\n}", "has no '#if'"),
        ("»class A: B", "it has no body"),
    ]

    @Test(arguments: subclassRows + unreadableRows)
    func subclass(marked: String, message: String) {
        check(.subclass, marked, message)
    }

    @Test func superclassMustBeCodable() {
        check(.subclass, "class A: »B {}", "'B' is not a Codable class", missing: ["Decodable", "Encodable"])
    }

    @Test func hookNeedsNoOverrideInAClassThatIsNoModel() throws {
        var request = MacroRequest(declaration: "class A: B { func didFinishMapping() {} }")
        request.missingConformances = ["SmartMappable", "SmartDeclaredModel"]
        #expect(try Macro.subclass.expand(request).get().contains("init(from"))
    }

    private static let rawRows: [(String, String)] = [
        ("»struct A: RawRepresentable {}", "applies only to an enum with raw values"),
        ("enum »A { case a }", "needs a raw type, as in 'enum A: String'"),
        ("enum »A: Sendable { case a(Int) }", "needs a raw type"),
        ("enum A: Int { case a; »init(from decoder: Decoder) throws {} }", "writes 'init(from:)' itself"),
        ("enum A: Int { case »1 }", "expected the name of a case"),
    ]

    @Test(arguments: rawRows)
    func rawCodable(marked: String, message: String) {
        check(.rawCodable, marked, message)
    }

    @Test func protocolIsNoRawType() {
        check(.rawCodable, "enum »A: Mine { case a }", "needs a raw type", missing: ["RawRepresentable"])
    }

    private static let unionRows: [(String, String)] = [
        (#"(tag: "k") »class A {}"#, "applies only to an enum"),
        (#"(tag: "k") enum »A {}"#, "needs at least one case"),
        (#" enum »A { case a }"#, "name the key of the tag"),
        (#"(»tag: key) enum A { case a }"#, "plain string literals"),
        (#"(»tag: "\(key)") enum A { case a }"#, "plain string literals"),
        (#"(tag: "k", »payload: "k") enum A { case a }"#, "need different keys"),
        (#"(tag: "k", »fallback: "other") enum A { case a }"#, "add 'case other' to the enum"),
        (#"(tag: "k", fallback: "a") enum A { case »a(b: Int) }"#, "one value without a label"),
        ("(tag: \"k\", fallback: \"a\") enum A {\n#if B\ncase »a\n#endif\n}", "move it out of the '#if'"),
        (#"(tag: "k") enum A { case »a(B, C) }"#, "give each a label"),
        (#"(tag: "k") enum A { case a(»String) }"#, "add 'payload:' to @SmartUnion"),
        (#"(tag: "k") indirect enum A { case not(»A), leaf }"#, "'A' has a tag of its own"),
        (#"(tag: "k") enum A { case a(»[B]) }"#, "'[B]' is not an object"),
        (#"(tag: "k") enum A { case a(»k: Int) }"#, "'k' is the key of the tag"),
        (#"(tag: "k") enum A { case a; @SmartTag("a") case »b }"#, #"'a' already has the tag "a""#),
        (#"(tag: "k") enum A { @SmartTag(0x10) case a; @SmartTag("16") case »b }"#, "already has the tag"),
        (#"(tag: "k") enum A { »@SmartTag("x") case a, b }"#, "give each case its own line"),
        (#"(tag: "k") enum A { »@SmartTag(1 + 1) case a }"#, "plain string, integer or Boolean literals"),
        ("(tag: \"k\") enum A {\n#if B\n»@SmartTag(1)\n#endif\ncase a }", "put the whole case inside"),
        (#"(tag: "k") enum A { case a; »func encode(to e: any Encoder) {} }"#, "writes 'encode(to:)' itself"),
    ]

    @Test(arguments: unionRows)
    func union(marked: String, message: String) {
        check(.union, "@SmartUnion" + marked, message)
    }

    @Test func tagOutsideAUnion() {
        check(.tag, "»@SmartTag(1) case a", "enum marked @SmartUnion", inside: "enum A {}")
        check(.tag, "»@SmartTag(1) var a: Int { 1 }", "only to a case", inside: #"@SmartUnion(tag: "k") enum A {}"#)
    }
}
