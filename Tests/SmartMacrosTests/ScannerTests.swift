import Foundation
import SmartMacroEngine
import Testing

/// Each row is the body of a class, and the keys that `@SmartSubclass` must find in it.
let scannerRows: [(body: String, keys: String)] = [
    ("", ""),
    ("var a = 1; var b = 2;", "a b"),
    ("var a = 1\r\nvar b = 2 // var c = 3\r\nvar d = 4\r\n", "a b d"),
    ("var a = 1 // }\rvar b = 2", "a b"),
    ("/* var a = 1 /* } */ var b = 2 */ var c = 3", "c"),
    ("var größe = 1, 名前 = \"é\", 🛶 = 2", "größe 名前 🛶"),
    ("var\u{A0}a = \"\u{301}\"\nvar b = 1", "a b"),
    ("var `default` = 1, `var` = 2", "`default` `var`"),
    // Strings
    (#"var a = "} var x = \" {"; var b = "\\""#, "a b"),
    (#"var a = "\(f("}", { "\(1 /* " */)" })) var x"; var b = 1"#, "a b"),
    (###"var a = #"\"#, b = ##""# \#( var x"##, c = #"\#("}")"#"###, "a b c"),
    (##"var a = #"""#; var b = """##, "a b"),
    ("var a = \"\"\"\n \" \"\" \\\"\"\" }\n var x = \\(\n1) \\\n\"\"\"\nvar b = 1", "a b"),
    ("var a = #\"\"\"\r\n\"\"\" var x\r\n\"\"\"#\r\nvar b = 1", "a b"),
    // Regex literals and division
    (#"var a = f(/["{]\/ var x/), b = 1"#, "a b"),
    ("var a = f(#/ / \" }/#)\nvar b = f(#/\n { # var x\n/#)", "a b"),
    (#"var a = !/"/.test, b = 1"#, "a b"),
    ("var a = 4 / 2, b = 6/3, c = x!/2, d = (1) / 2", "a b c d"),
    ("var a = 1; func f(n: Int) { a /= max(1, n/2); a /% b[n/2] }; var b = /= [/", "a b"),
    ("var a = f(1, /), b = g(/), c = 1", "a b c"),
    ("static func /(l: A, r: A) -> A { l/r }; var a = 1", "a"),
    ("static func < (l: A, r: A) -> Bool { true }\nvar a = 1", "a"),
    // Patterns, types and generics
    ("var a = Dictionary<String, Int>(), b = Three<A, B, C>(), c = 1", "a b c"),
    ("var a = x < y, b = z > w", "a b"),
    ("var a = 1, b, c: Int?, (d, (e, _)) = (1, (2, 3))", "a b c d e"),
    ("var a: Pair<A, Pair<B, C>>?, b: Array<Int>=[], c: Int!", "a b c"),
    ("var a: [Int] = []\nlet b = 1\nweak var c: A?\nprivate(set) var d = 1", "a b c d"),
    ("var _ = 1, (x: a, y: b) = point", "a b"),
    // Initial values
    ("var a: Int = {\n var x = 1\n return x\n}()\nvar b = f { var y = 1 }", "a b"),
    ("var a = A\n .init()\n .class\nvar b = 1 +\n 2\nvar c = 0...\nvar d = 1", "a b c d"),
    ("var a = x ??\n lazy\nvar b = open\nvar c = y.as\nlazy var d = 1", "a b c"),
    ("var a = if let x = y, case .z = x { 1 } else { 2 }, b = switch y { default: 1 }", "a b"),
    ("var a = f {} \n final: {}\nvar b =\n #line\nvar c = 1", "a b c"),
    ("var a = x\n#if A\n .y()\n#else\n .z()\n#endif\nvar b = 1", "a b"),
    // What is not stored
    ("static var a = 1\nclass var b: Int { 1 }\nlazy var c = 1\nvar d = 1", "d"),
    ("var a: Int { 1 }\nvar b: Int\n{ get { 1 } set {} }\nvar c: Int? { didSet {} }", "c"),
    ("var a = 1 { willSet {} }\noverride var b: Int { didSet {} }", "a"),
    ("var a: Int = 1 { @storageRestrictions(initializes: b) init(v) { b = v } get { b } }\nvar b = 1", "b"),
    ("@NSManaged var a: Int\nvar b = 1", "b"),
    ("struct S<let n: Int> { var x = 1 }\nprotocol P: class {}\nactor X {}\nvar a = 1", "a"),
    ("typealias F =\n @Sendable () -> Void\nsubscript(i: Int) -> Int { i }\ndeinit {}\nvar a = 1", "a"),
    ("class override func f<T>(_ x: T) where T: P {}\ninit?(from text: String) {}\nvar a = 1", "a"),
    // Attributes and directives
    ("@available(*, deprecated, message: \")\") @objc(x)\n@MainActor var a = 1", "a"),
    ("@A.B<C, D>(e: [1]) var a = 1\n@F\nstatic var b = 1", "a"),
    ("#if A\n@objc\n#endif\nvar a = 1\n#warning(\"x\")\n#if B\n#endif", "a"),
    ("#if A &&\n B\nvar a = 1\n#elseif os(iOS) // x\nvar b = 1\n#else\n#if C\nvar c = 1\n#endif\n#endif", "a b c"),
]

@Suite struct ScannerTests {
    private func expand(_ body: String) throws -> [String] {
        let source = try Macro.subclass.source(for: "\n// {\n@SmartSubclass class A<T>: B<T> where T: C {\n\(body)\n}")
        return source.components(separatedBy: "\n").map { $0.trimmingCharacters(in: .whitespaces) }
    }

    @Test(arguments: scannerRows)
    func findsStoredProperties(body: String, keys: String) throws {
        let found = try expand(body).filter { $0.hasPrefix("case ") }.map { $0.dropFirst(5) }
        #expect(found.joined(separator: " ") == keys)
    }

    @Test func repeatsTheBranchesThatLeadToAProperty() throws {
        let lines = try expand("#if A\n#elseif B // why\nvar x = 1\n#endif")
        #expect(Array(lines[1...4]) == ["#if A", "#elseif B", "case x", "#endif"])
    }

    @Test func tellsWrappersFromOtherAttributes() throws {
        let source = try expand("@MainActor var a = 1\n@Store.Clamped(1) var b = 1\n@DataActor @objc var c = 1")
            .joined()
        #expect(source.contains("&self.a)") && source.contains("&self._b)") && source.contains("&self.c)"))
    }
}
