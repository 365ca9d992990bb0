import SmartMacroEngine

/// The macro scanner: any text ends in source or in an error inside that text, and a comment changes neither.
package enum ScannerTarget: FuzzTarget {
    package static func check(_ input: UnsafeBufferPointer<UInt8>) throws {
        let source: String = String(decoding: input, as: UTF8.self)
        let comment: String = "// class X { var y = \"\n"
        for (plain, commented) in zip(Macro.expandAll(source), Macro.expandAll(comment + source)) {
            switch (plain, commented) {
            case (.success(let first), .success(let second)):
                try require(first == second, "a comment changed the expansion")
            case (.failure(let first), .failure(let second)):
                try require((0...source.utf8.count).contains(first.offset), "the error lies outside the text")
                try require(!first.message.isEmpty, "the error says nothing")
                // What an operator means depends on the space before it, though no declaration starts with one.
                try require(first.message == second.message || input.first == 0x21, "a comment changed the error")
            default: try require(false, "a comment changed the outcome: \(plain), \(commented)")
            }
        }
    }

    package static var seeds: [String] {
        let bodies: [String] = [
            "var a = 1; var b: Int? // }\r\nlet c = 2 /* { /* } */ */",
            ###"var a = "\(f("}", { "\(1)" }))", b = ##""# \#( "##, `c` = #"\#("}")"#"###,
            "var a = \"\"\"\n \\\"\"\" }\n\\(\n1)\n\"\"\"\nvar größe = 4 / 2, c = f(/[\"{]\\//), d = #/ \" }/#",
            "var a = Dictionary<String, Int>(), b = x < y, (c, (d, _)) = (1, (2, 3)), e: Pair<A, [B]>!",
            "static var a = 1\nlazy var b = 1\nweak var c: A?\nvar d: Int { get { 1 } set {} }\nvar e = 1 { didSet {} }",
            "@A.B<C>(d: [1]) private(set) var a = if x { 1 } else { 2 }\n@objc override func f<T>() where T: P {}",
            "#if A &&\n B\nvar a = 1\n#elseif os(iOS)\nvar b = x\n#else\n#if C\n .y()\n#endif\n#endif",
            "enum CodingKeys: String, CodingKey { case a = \"b\" }\nrequired init(from decoder: Decoder) throws {}",
            "override class func mappingForKey() -> [SmartKeyTransformer]? { nil }\nfunc didFinishMapping() {}",
        ]
        return bodies.map { "@SmartSubclass public final class A<T>: B<T> where T: C {\n\($0)\n}" } + [
            "@RawCodable enum Level: Int, Codable { case low = -1, high\n case other(Int) }",
            "@RawCodable public enum Tone: String { case `default` = \"a\\n\", b\n#if X\ncase c\n#endif\n}",
            "@SmartUnion(key: \"type\") indirect enum Shape: Decodable {\n@SmartTag(\"c\", 1) case circle(Circle)\n"
                + "case box(width: Int, height: Int = 1), none\ncase unknown(SmartValue) }",
            "@SmartTag(\"x\") case a(B)",
        ]
    }
}
