// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import SmartCompat
import Testing

struct KakaScalarTests {
    let date = Date(timeIntervalSince1970: 1_600_000_000.75)
    let digits = "0.123456789012345678901234567890123456789"

    @Test func integers() throws {
        let rows: [(String, Int?)] = [
            ("12", 12), ("1.9", 1), ("-1.9", -1), (#""1.9""#, 1), (#""12px""#, 12), (#""px12""#, nil), (#""""#, nil),
            ("true", 1), ("false", 0), (#""YES""#, 1), (#""nO""#, 0), (#""2e3m""#, 2000), (#""2em""#, 2),
            (#""-""#, nil),
            (#"".""#, nil), (#"" 7 ""#, 7), ("9007199254740993", 9_007_199_254_740_993), ("1e30", nil), ("[1]", nil),
        ]
        for (json, expected) in rows { try check(json, expected) }
        try check("300", Int8?.none)
        try check("-1", UInt?.none)
        try check("18446744073709551615", UInt64.max)
        try check(#""9007199254740993.5""#, Int64(9_007_199_254_740_993))
        let sixes: [Any] = [
            Int8(6), UInt64(6), Float(6.6), 6.6, CGFloat(6.6), Decimal(6.5), NSNumber(value: 6.6),
            NSString(string: "6"),
            NSDecimalNumber(string: "6.6"), NSMutableString(string: "6x"), Int???.some(6) as Any, AnyHashable(6),
        ]
        for six in sixes { check(native: six, Int16(6)) }
        check(native: date, 1_600_000_000)
        check(native: Double.nan, Int?.none)
    }

    @Test func booleans() throws {
        let rows: [(String, Bool?)] = [
            ("true", true), ("40", true), ("0.25", true), ("0", false), ("-0.0", false), (#""1""#, true),
            (#""YES""#, true),
            (#""False""#, false), (#""y""#, nil), (#""on""#, nil),
        ]
        for (json, expected) in rows { try check(json, expected) }
        check(native: NSNumber(value: true), true)
    }

    @Test func fractions() throws {
        try check("8.88", 8.88)
        try check(#""0.1234567kg""#, Float(0.1234567))
        try check("0.1", Float(0.1))
        try check("true", CGFloat(1))
        try check(#""nan""#, Double?.none)
        try check("1e40", Float?.none)
        try check(digits, Decimal(string: digits))
        try check("\"\(digits)\"", NSDecimalNumber(string: digits))
        check(native: 0.1, Decimal(string: "0.1"))
        check(native: Float(3.3), 3.3)
        check(native: NSDecimalNumber(string: digits), Decimal(string: digits))
        check(native: Decimal(string: digits)!, NSDecimalNumber(string: digits))
        check(native: NSDate(timeIntervalSince1970: 2.5), 2.5)
    }

    @Test func numberObjects() throws {
        let one = try #require(filled(NSNumber.self, true))
        #expect(one == true && one == 1 && one == 1.0)
        try check(#""6.5px""#, NSNumber(value: 6.5))
        #expect(filled(NSNumber.self, "9007199254740993")?.int64Value == 9_007_199_254_740_993)
    }

    @Test func strings() throws {
        let rows: [(String, String?)] = [
            ("25", "25"), ("true", "true"), ("4.35", "4.35"), (#""a\n\u00e9""#, "a\né"),
            (#"[7,["k"]]"#, #"[7, ["k"]]"#),
            ("98765432109876543210123", "98765432109876543210123"), ("null", nil),
        ]
        for (json, expected) in rows { try check(json, expected) }
        #expect(#"{"v":6.10}"#.kj.model(Cell<String>.self)?.v == "6.10")
        check(native: false, "false")
        check(native: 25.0, "25.0")
        check(native: [7, ["k"]] as [Any], NSString(string: #"[7, ["k"]]"#))
        check(native: 25, NSMutableString(string: "25"))
        check(native: NSMutableString(string: "a"), "a")
        check(native: date, "1600000000")
        check(native: URL(string: "https://example.com/a")!, "https://example.com/a")
        check(native: NSURL(string: "file:///a/../b")!, "file:///b")
        check(native: String?.none as Any, String?.none)
    }

    @Test func dates() throws {
        try check("1600000000.75", date)
        try check(#""1600000000.75""#, date as NSDate)
        try check("1600000000000000", Date(timeIntervalSince1970: 1.6e15))
        try check(#""2020-09-13""#, Date?.none)
        check(native: date, date as NSDate)
        check(native: date as NSDate, date)
        check(native: Decimal(string: "1600000000.75")!, date)
    }

    @Test func urls() throws {
        let rows: [(String, String?)] = [
            ("https://example.com/é b", "https://example.com/%C3%A9%20b"), ("example.com", nil),
            ("https://example.com/a%20b?q=5%#top#2", "https://example.com/a%20b?q=5%25#top%232"),
            ("http://[2001:db8::1]/[a]", "http://[2001:db8::1]/%5Ba%5D"),
        ]
        for (text, expected) in rows {
            #expect(filled(URL.self, text)?.absoluteString == expected)
            #expect(filled(NSURL.self, text)?.absoluteString == expected)
        }
        check(native: NSURL(string: "a/b")!, URL(string: "a/b"))
        check(native: URL(string: "a/b")!, NSURL(string: "a/b"))
    }

    @Test func data() throws {
        let bytes = Data("YQ==".utf8)
        try check(#""YQ==""#, bytes)
        try check(#""YQ==""#, NSData(data: bytes))
        try check("12", Data?.none)
        check(native: bytes, NSMutableData(data: bytes))
        check(native: NSMutableData(data: bytes), bytes)
    }

    @Test func enums() throws {
        enum Switch: ConvertibleEnum {
            case on, off
            static func kj_convert(from value: Any) -> Switch? { (value as? Bool).map { $0 ? .on : .off } }
            var kj_value: Any { self == .on }
            static var kj_valueType: Any.Type { Bool.self }
        }
        try check(#""fine""#, Grade.fine)
        try check(#""medium""#, Grade?.none)
        try check(#""2.5kg""#, Load.light)
        try check(#""no""#, Switch.off)
        check(native: Grade.coarse, Grade.coarse)
        #expect(Cell(v: Switch.on).kj.JSONString() == #"{"v":true}"#)
    }

    @Test func nulls() throws {
        struct Form: Convertible {
            var count = 3
            var note: String? = "n"
            var tool: Tool? = Tool()
            var marker: NSNull?
            var anything: Any = 1
            var deep: Bool???
            var kept: Int? = 7
        }
        let text = #"{"count":null,"note":null,"tool":null,"marker":null,"anything":null,"deep":1,"kept":"x"}"#
        for form in try models(Form.self, text) {
            #expect(form.count == 3 && form.note == nil && form.tool == nil && form.kept == 7)
            #expect(form.marker != nil && form.anything is NSNull && form.deep == true)
        }
        #expect(["note": String?.none as Any].kj.model(Form.self).note == "n")
    }

    @Test func values() {
        #expect(Values.string(1) == "1" && Values.string(nil) == nil && Values.string(NSNull()) == nil)
        #expect(Values.bool("yes") == true && Values.int("1") == 1 && Values.uInt("1") == 1)
        #expect(Values.int8("1") == 1 && Values.int16("1") == 1)
        #expect(Values.int32("1") == 1 && Values.int64("1") == 1)
        #expect(Values.uInt8("1") == 1 && Values.uInt16("1") == 1)
        #expect(Values.uInt32("1") == 1 && Values.uInt64("1") == 1)
        #expect(Values.float("1.5") == 1.5 && Values.double("1.5") == 1.5)
        #expect(Values.cgFloat("1.5") == 1.5 && Values.decimal("1.5") == 1.5)
        #expect(Values.number("1.5") == 1.5 && Values.decimalNumber("1.5") == NSDecimalNumber(string: "1.5"))
        #expect(Values.value(["name": "awl"], of: Tool.self) == Tool(name: "awl"))
    }
}
