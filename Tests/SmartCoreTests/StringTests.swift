import Foundation
import SmartCore
import Testing

/// Strings are read and written sixteen bytes at a time, so each case is tried at every place in and around a block.
struct StringTests {
    @Test(arguments: [
        ("", ""), ("é", "é"), ("日", "日"), ("🌉", "🌉"), ("\u{7F}", "\u{7F}"), ("/", #"\/"#), ("\"", #"\""#),
        ("\\", #"\\"#), ("\u{8}\t\n\u{C}\r", #"\b\t\n\f\r"#), ("\0", #"\u0000"#), ("\u{1F}\u{B}", #"\u001f\u000b"#),
    ])
    func aCharacterIsWrittenAndReadAtAnyPlace(character: String, written: String) throws {
        for before in 0...34 {
            for after in [0, 1, 7, 8, 15, 16, 17] {
                let (head, tail) = (String(repeating: "a", count: before), String(repeating: "z", count: after))
                let (text, json) = (head + character + tail, "\"\(head)\(written)\(tail)\"")
                #expect(try SmartValue.string(text).jsonString(options: .escapingSlashes) == json)
                let read = try #require(try SmartValue(parsing: json).string)
                #expect(read == text && read.hashValue == text.hashValue && read.utf16.count == text.utf16.count)
            }
        }
    }

    @Test(arguments: [0, 12, 13, 14, 15, 29])
    func utf8IsCheckedAsTheStandardLibraryChecksIt(distance: Int) {
        let leads: [UInt8] = [0x80, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xFF]
        let seconds: [UInt8] = [0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC2]
        let head = Array("é".utf8) + [UInt8](repeating: 0x61, count: distance)
        for lead in leads {
            for second in seconds {
                for more in 0...3 {
                    let bytes = head + [lead, second] + [UInt8](repeating: 0x80, count: more)
                    let repaired = String(decoding: bytes, as: UTF8.self)
                    let json = Data("[\"".utf8) + Data(bytes) + Data(#"","enough for one more block"]"#.utf8)
                    let read = (try? SmartValue(parsing: json))?.array?.first?.string
                    #expect(read == (Array(repaired.utf8) == bytes ? repaired : nil), "\(bytes)")
                }
            }
        }
    }
}
