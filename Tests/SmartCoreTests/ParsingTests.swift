import Foundation
import SmartCore
import Testing

struct ParsingTests {
    static let conformance = ProcessInfo.processInfo.environment["JSON_CONFORMANCE_DIR"]

    @Test(.enabled(if: conformance != nil, "Set JSON_CONFORMANCE_DIR to test_parsing of nst/JSONTestSuite"))
    func conformanceSuite() throws {
        let folder = URL(fileURLWithPath: try #require(Self.conformance))
        let names = try FileManager.default.contentsOfDirectory(atPath: folder.path).filter { $0.hasSuffix(".json") }
        #expect(names.count > 200)
        for name in names {
            let value = try? SmartValue(parsing: try Data(contentsOf: folder.appendingPathComponent(name)))
            if name.hasPrefix("y_") { #expect(value != nil, "\(name)") }
            if name.hasPrefix("n_") { #expect(value == nil, "\(name)") }
            if let value { #expect(try SmartValue(parsing: value.jsonData()) == value, "\(name)") }
        }
    }

    @Test(arguments: [
        ("", "line 1, column 1: the text is empty"),
        (" \r\n", "line 2, column 1: the text is empty"),
        (#"{"a":[1,"#, "line 1, column 9: the text is cut off: it ends in the middle of a value"),
        (#"{"a":tr"#, "line 1, column 8: the text is cut off: it ends in the middle of a value"),
        ("\n<html>", "line 2, column 1: the text is HTML or XML, perhaps an error page, not JSON"),
        (
            "{}\n{}",
            "line 2, column 1: a second document follows the first; put them in an array, or read them one by one"
        ),
        (#"{"é"=1}"#, "line 1, column 5: expected ':' after the key, found '='"),
        ("{'a':1}", "line 1, column 2: expected a key in double quotes, found a single quote"),
        ("[“a”]", "line 1, column 2: expected a value, found U+201C (left double quotation mark)"),
        ("```json", "line 1, column 1: expected a value, found a backtick, as of a Markdown code fence"),
        ("[1 2]", "line 1, column 4: expected ',' or ']', found '2'"),
        ("[01]", "line 1, column 2: invalid number"),
        (#"["C:\dir"]"#, "line 1, column 5: invalid escape in a string; a backslash itself is written as two"),
        ("[1,]", "line 1, column 3: a trailing comma is not allowed in strict JSON"),
        ("[1]//", "line 1, column 4: a comment is not allowed in strict JSON"),
        ("[NaN]", "line 1, column 2: a bare NaN or Infinity is not allowed in strict JSON"),
        (#"["\ud83c"]"#, "line 1, column 3: half a surrogate pair is not allowed in strict JSON"),
        ("[\"\t\"]", "line 1, column 3: a raw control character in a string is not allowed in strict JSON"),
    ])
    func errorsNamePlaceAndCause(text: String, message: String) {
        #expect(failure(Data(text.utf8))?.description == message)
    }

    @Test func everyPrefixOfADocumentIsCutOff() {
        let data = Data(#"{"a":[-1.5e+3,true,null,"é€🌉\n\ud83c\udf09"],"b":{}}"#.utf8)
        for length in 1..<data.count {
            let error = failure(data.prefix(length))
            #expect(error?.kind == .cutOff || error?.reason.contains("surrogate") == true, "\(length)")
        }
    }

    @Test(arguments: [
        [0xE9], [0xC0, 0x80], [0xE0, 0x80, 0x80], [0xED, 0xA0, 0x80], [0xF4, 0x90, 0x80, 0x80], [0x80],
    ])
    func bytesThatAreNotUTF8(bytes: [UInt8]) {
        #expect(failure(Data([0x22] + bytes + Array("....\"".utf8)))?.kind == .encoding)
    }

    @Test(arguments: [String.Encoding.utf8, .utf16BigEndian, .utf16LittleEndian, .utf32BigEndian, .utf32LittleEndian])
    func encodings(encoding: String.Encoding) throws {
        for mark in ["", "\u{FEFF}"] {
            let data = try #require((mark + "\n {\"k\":\"Köln 🌉\"}").data(using: encoding))
            #expect(try SmartValue(parsing: data) == ["k": "Köln 🌉"])
        }
    }

    @Test func depthLimit() {
        func nested(_ depth: Int) -> Data { Data(repeating: 0x5B, count: depth) + Data(repeating: 0x5D, count: depth) }
        #expect(failure(nested(512)) == nil)
        #expect(failure(nested(513))?.reason == "the nesting is deeper than the limit of 512 levels")
        #expect(failure(nested(100_000))?.kind == .limit)
    }

    @Test(arguments: [0, 3, 60, 300])
    func keysKeepTheirOrderAndTheFirstRepeatWins(filler: Int) throws {
        let keys = (0..<filler).map { "k\($0)" }
        for repeated in ["z", #"\u007a"#] {
            let text = #"{"z":1,"# + keys.map { "\"\($0)\":{\"z\":0}," }.joined() + "\"\(repeated)\":2,\"a\":3}"
            let value = try SmartValue(parsing: text)
            #expect(value.object?.keys == ["z"] + keys + ["a"])
            #expect(value["z"] == 1)
        }
    }

    private func failure(_ data: Data) -> SmartParseError? {
        do { _ = try SmartValue(parsing: data) } catch { return error as? SmartParseError }
        return nil
    }

    @Test(arguments: 0..<4)
    func eachByteOfAUnicodeEscapeIsAHexadecimalDigit(place: Int) {
        for byte in UInt8.min ... .max {
            var digits = Array("1a0F".utf8)
            digits[place] = byte
            let text = String(decoding: digits, as: UTF8.self)
            let scalar = text.allSatisfy(\.isHexDigit) ? UInt32(text, radix: 16).flatMap(Unicode.Scalar.init) : nil
            let parsed = try? SmartValue(parsing: Data(#""\u"#.utf8) + digits + [0x22])
            #expect(parsed?.string.map { Array($0.unicodeScalars) } == scalar.map { [$0] }, "\(digits)")
        }
    }
}
