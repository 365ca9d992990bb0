import Foundation
import SmartPatcher
import Testing

struct SpellingTests {
    /// Checks a string's outcome, which is exact only where Foundation's decoder reads the same value.
    private func check<Value: SmartPatchable & Decodable & Equatable>(_ text: String, _ expected: Value?) throws {
        let foundations = try? JSONDecoder().decode(Value.self, from: JSONEncoder().encode(text))
        let outcome: SmartConversion = expected.map { $0 == foundations ? .exact($0) : .converted($0) } ?? .unusable
        #expect(Value.conversion(from: .string(text), policy: SmartPatchPolicy()) == outcome)
    }

    @Test(
        arguments: [
            ("https://a.example/x%20y", "https://a.example/x%20y"), ("https://a.example/é", "https://a.example/%C3%A9"),
            ("https://a.example/x%20y z", "https://a.example/x%20y%20z"), ("/a%20b c", "/a%20b%20c"),
            (" https://a.example/x\n", "https://a.example/x"), ("https://a.example/x\u{A0}", "https://a.example/x"),
            ("https://a.example/100%", "https://a.example/100%25"),
            ("https://a.example?a[]=1&b=%2F#c d", "https://a.example?a%5B%5D=1&b=%2F#c%20d"),
            ("https://bücher.example/%C3%A9 é", "https://xn--bcher-kva.example/%C3%A9%20%C3%A9"),
            ("http://a%40b c@[::1]:80/%20 ", "http://a%40b%20c@[::1]:80/%20"), ("", nil), (" ", nil),
            ("\u{3000}\n", nil), ("https://a b/", nil),
        ] as [(String, String?)])
    func urls(text: String, expected: String?) throws {
        try check(text, expected.map { try #require(URL(string: $0)) })
        // The Foundation of Swift 6.0 makes a URL of empty text, and later ones do not.
        let foundations = text.isEmpty ? nil : try? JSONDecoder().decode(URL.self, from: JSONEncoder().encode(text))
        #expect(URL.foundationReading(of: text) == foundations)
    }

    @Test(
        arguments: [
            ("+/8=", [0xFB, 0xFF]), ("-_8=", [0xFB, 0xFF]), ("-_8", [0xFB, 0xFF]), ("+/8", [0xFB, 0xFF]), ("YQ", [97]),
            ("AQID\r\nBA==\n", [1, 2, 3, 4]), (" AQID ", [1, 2, 3]), (#"\x01fF"#, [1, 255]), (#"\x"#, []), ("", []),
            ("\n", nil), ("-/8", nil), ("Y", nil), ("no", nil), ("AQ ID", nil), ("YQ==\nYQ==", nil), (#"\x1"#, nil),
            (#"\x0g"#, nil),
        ] as [(String, [UInt8]?)])
    func data(text: String, expected: [UInt8]?) throws { try check(text, expected.map { Data($0) }) }

    @Test func uuids() throws {
        let (dashed, bare) = ("e621e1f8-c36c-495a-93fc-0c247a3e6e5f", "E621E1F8C36C495A93FC0C247A3E6E5F")
        let uuid = try #require(UUID(uuidString: dashed))
        for text in [dashed, bare, "{\(dashed)}", "(\(dashed))", "{\(bare)}", "URN:UUID:\(dashed)", " \(dashed)\n"] {
            try check(text, uuid)
        }
        for text in ["", "{}", "{\(dashed)", "{\(dashed))", "\(bare)0", "g\(bare.dropFirst())", "-\(bare)---"] {
            try check(text, UUID?.none)
        }
    }

    @Test func theLoosePolicyTakesNoneOfThese() throws {
        try SmartPatcherTests.check(Bool.self, policy: .loose, [#""t""#: .unusable])
        try SmartPatcherTests.check(Data.self, policy: .loose, [#""-_8""#: .exact(Data("-_8".utf8))])
        try SmartPatcherTests.check(
            Date.self, policy: .loose,
            [
                #""1995""#: .converted(Date(timeIntervalSince1970: 1995)), "[2024,3,1]": .unusable,
                "1.7e15": .exact(Date(timeIntervalSince1970: 1.7e15)), #"{"seconds":1}"#: .unusable,
            ])
    }
}
