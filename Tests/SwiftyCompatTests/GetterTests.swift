import Foundation
import SmartCompat
import Testing

struct GetterTests {
    @Test func booleans() {
        let truths: [JSON] = [true, 1, -0.5, "true", "TRUE", "t", "Yes", "y", "1"]
        let others: [JSON] = [false, 0, "2", "no", "", "truth", [1], ["a": 1], .null]
        #expect(truths.allSatisfy { $0.boolValue } && !others.contains { $0.boolValue })
        #expect((truths + others).compactMap(\.bool) == [true, false])
    }

    @Test func aBooleanIsANumberToo() {
        let json: JSON = true
        #expect(
            json.number == true as NSNumber && json.number?.description == "1" && json.numberValue.stringValue == "1")
        #expect(json.int == 1 && json.double == 1 && json.float == 1 && JSON(false).uInt8 == 0)
        #expect(json.stringValue == "true" && JSON(false).stringValue == "false" && json.string == nil)
    }

    @Test func otherKindsGiveNothing() {
        for json in [JSON.null, [1], ["a": 1], JSON(NSObject())] {
            #expect(json.string == nil && json.number == nil && json.int == nil && json.double == nil)
            #expect(json.stringValue == "" && json.numberValue == 0 && json.intValue == 0 && json.doubleValue == 0)
            #expect(json.url == nil && json.float == nil && json.floatValue == 0)
        }
        for json in [JSON.null, 1, "s", true] {
            #expect(json.array == nil && json.dictionary == nil && json.arrayObject == nil)
            #expect(json.dictionaryObject == nil && json.arrayValue.isEmpty && json.dictionaryValue.isEmpty)
        }
        #expect(JSON.null.null != nil && JSON([])[0].null != nil && JSON(0).null == nil)
    }

    @Test func numberText() throws {
        var rows: [(Any, String)] = [(3.0, "3"), (1e-17, "1e-17"), (1e24, "1e+24"), (0.1 + 0.2, "0.3")]
        rows += [(Double.infinity, "inf"), (-Double.infinity, "-inf"), (Double.nan, "nan"), (-Double.nan, "nan")]
        rows += [(-9.999999992e24, "-9.999999991999999e+24"), (54321.12345, "54321.12345"), (Float(0.1), "0.1")]
        rows += [(UInt64.max, "18446744073709551615"), (Int64.min, "-9223372036854775808"), (Float(3), "3")]
        for (number, text) in rows {
            let json = JSON(number)
            #expect(
                [json.stringValue, json.description, json.debugDescription, json.rawString()].allSatisfy { $0 == text })
        }
        #expect(try parsed("[3.0,6.10,2e3,9.3]").map(\.1.stringValue) == ["3", "6.1", "2000", "9.3"])
        for text in ["98765432109876543210123", "1234567890.123456789"] {
            #expect(try parsed(text).stringValue == text)
        }
    }

    @Test(
        arguments: [
            ("1.9", 1.9, 1), ("12px", 12, 12), ("px", 0, 0), ("", 0, 0), ("true", 0, 0), (" -3.5e1x", -35, -35),
            ("+.5", 0.5, 0), ("7e", 7, 7), ("0x1F", 0, 0), ("-", 0, 0), ("007", 7, 7), ("1e300", 1e300, 0),
            ("nan", 0, 0),
        ] as [(String, Double, Int)])
    func aStringGivesItsLeadingNumber(text: String, double: Double, int: Int) {
        let json = JSON(text)
        #expect(json.doubleValue == double && json.intValue == int && json.floatValue == Float(double))
        #expect(json.numberValue.doubleValue == double)
        #expect(json.number == nil && json.double == nil && json.int == nil && json.float == nil)
    }

    @Test func aDecimalKeepsItsDigits() throws {
        let decimal = try #require(Decimal(string: "1234567890.1234567"))
        for json in [JSON(decimal), JSON(NSDecimalNumber(decimal: decimal))] {
            #expect(json.stringValue == "1234567890.1234567" && json.numberValue.decimalValue == decimal)
            #expect(JSON([json]).rawString(options: []) == "[1234567890.1234567]" && json.object is NSDecimalNumber)
        }
    }

    @Test func longNumbersInStrings() {
        #expect(JSON("2e+20").numberValue.description == "200000000000000000000")
        #expect(JSON("1e+27").numberValue.stringValue == "1" + String(repeating: "0", count: 27))
        let long = "1000000000000000000000000000.1"
        #expect(JSON(long).numberValue.description == long && JSON("12").numberValue == 12)
        #expect(JSON("41." + String(repeating: "9", count: 60)).intValue == 41)
        #expect(JSON("9007199254740993").int64Value == 9_007_199_254_740_993)
    }

    @Test func integersAreCutAndNeverWrap() throws {
        #expect(try parsed("[1.9,-1.9,-0.5,2e2,1e30]").map(\.1.int) == [1, -1, 0, 200, nil])
        #expect(JSON(-1.9).int == -1 && JSON(-0.5).uInt == 0 && JSON(0x1p62).int64 == 1 << 62)
        #expect(JSON(300).int8 == nil && JSON(300).int8Value == 0 && JSON(-1).uInt == nil && JSON(-1).uIntValue == 0)
        #expect(JSON(Int64.min).int64 == .min && JSON(UInt64.max).uInt64 == .max && JSON(UInt64.max).int64 == nil)
        for json in [JSON(Double.nan), JSON(Double.infinity), JSON(1e300), try parsed("1e999999999999999999999")] {
            #expect(json.int == nil && json.intValue == 0 && json.uInt8Value == 0)
        }
    }

    @Test func everyIntegerPair() {
        func check<T: FixedWidthInteger>(_ optional: WritableKeyPath<JSON, T?>, _ plain: WritableKeyPath<JSON, T>) {
            var json = JSON.null
            for value in [T.min, 0, 1, T.max] {
                json[keyPath: plain] = value
                #expect(json.type == .number && json[keyPath: optional] == value && json[keyPath: plain] == value)
                #expect(json.stringValue == "\(value)" && json.numberValue.stringValue == "\(value)")
                #expect(JSON("\(value)")[keyPath: plain] == value && JSON(value) == json)
            }
            json[keyPath: optional] = nil
            #expect(json.type == .null)
        }
        check(\.int, \.intValue)
        check(\.int8, \.int8Value)
        check(\.int16, \.int16Value)
        check(\.int32, \.int32Value)
        check(\.int64, \.int64Value)
        check(\.uInt, \.uIntValue)
        check(\.uInt8, \.uInt8Value)
        check(\.uInt16, \.uInt16Value)
        check(\.uInt32, \.uInt32Value)
        check(\.uInt64, \.uInt64Value)
    }

    @Test func numbersKeepTheirValue() {
        var json = JSON(NSNumber(value: 9876543210.123456789))
        #expect(json.number == 9876543210.123456789 && json.float == 9876543210.123456789)
        json.floatValue = -98766.23
        #expect(json.float == -98766.23 && json.numberValue == NSNumber(value: -98766.23 as Float))
        #expect(json.double == Double(-98766.23 as Float) && JSON([json])[0].floatValue == -98766.23)
        json.doubleValue = 23231.65
        #expect(json.numberValue == NSNumber(value: 23231.65) && json.double == 23231.65)
        json.numberValue = NSNumber(value: Int8(1))
        #expect(json == 1 && json.numberValue == NSNumber(value: Int8(1)))
        json.number = NSNumber(value: true)
        #expect(json == true)
    }

    @Test func settersReplaceTheValueAndNilStoresNull() {
        let clears: [(inout JSON) -> Void] = [
            { $0.bool = nil }, { $0.string = nil }, { $0.number = nil }, { $0.double = nil }, { $0.float = nil },
            { $0.url = nil }, { $0.arrayObject = nil }, { $0.dictionaryObject = nil }, { $0.null = NSNull() },
        ]
        for clear in clears {
            var json: JSON = [1]
            clear(&json)
            #expect(json.type == .null && json.exists())
        }
        var json = JSON([])[3]
        json.stringValue = "s"
        #expect(json == "s" && json.error == nil)
        json.boolValue = false
        #expect(json == false)
        json.url = URL(string: "https://example.com/a")
        #expect(json == "https://example.com/a")
        json.arrayObject = [1, "b", 3]
        json.arrayObject?.removeLast()
        #expect(json == [1, "b"] && json.array == [1, "b"])
        json.dictionaryObject = ["a": 1, "b": 2]
        json.dictionaryObject?.removeValue(forKey: "a")
        #expect(json == ["b": 2] && json.dictionary == ["b": 2])
    }

    @Test(arguments: [
        ("http://example.com/a b", "http://example.com/a%20b"),
        ("http://example.com/a%20b", "http://example.com/a%20b"),
        (#"http://example.com/a\u2014"#, "http://example.com/a%5Cu2014"),
        ("http://example.com/9%", "http://example.com/9%25"),
        ("http://example.com/?q=é#top #2", "http://example.com/?q=%C3%A9#top%20%232"),
    ])
    func urls(text: String, expected: String) { #expect(JSON(text).url?.absoluteString == expected) }
}
