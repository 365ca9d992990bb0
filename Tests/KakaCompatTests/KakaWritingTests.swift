// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import SmartCompat
import Testing

struct KakaWritingTests {
    let awl = Tool(name: "awl", weight: 8.88)
    let awlText = #"{"name":"awl","weight":8.88}"#
    let digits = "0.123456789012345678901234567890123456789"

    @Test func values() {
        enum Plain { case one }
        let rows: [(Any, String?)] = [
            (true, "true"), (Int8(-3), "-3"), (UInt64.max, "18446744073709551615"), ("a/b", #""a\/b""#),
            (Float(3.3), "3.3"),
            (50.0, "50"), (CGFloat(0.1), "0.1"), (NSNumber(value: Float(3.3)), "3.3"), (NSNumber(value: true), "true"),
            (Decimal(string: digits)!, "\"\(digits)\""), (NSDecimalNumber(string: "1.5"), #""1.5""#),
            (Load.heavy, "8.88"),
            (Date(timeIntervalSince1970: 2.5), "2.5"), (NSDate(timeIntervalSince1970: 2), "2"),
            (Data("é".utf8), #""é""#),
            (NSURL(string: "a:b")!, #""a:b""#), (NSMutableString(string: "s"), #""s""#), (Set([awl]), "[\(awlText)]"),
            ([1, nil, NSNull()] as [Any?], "[1]"), (["a": awl, "b": nil] as [String: Tool??], #"{"a":\#(awlText)}"#),
            (NSMutableArray(array: [awl]), "[\(awlText)]"), (NSSet(array: [1]), "[1]"), (NSNull(), nil),
            (Plain.one, nil),
            (NSDictionary(dictionary: ["a": awl]), #"{"a":\#(awlText)}"#), ((1, 2), nil), ([1: 2], nil),
            (Double.nan, nil),
            (Float.infinity, nil), (Data([0xFF]), "[255]"), (1e300, "1e+300"),
        ]
        for (value, expected) in rows {
            #expect(Cell<Any>(v: value).kj.JSONString() == expected.map { #"{"v":\#($0)}"# } ?? "{}")
        }
        #expect(Cell(v: Float(3.3)).kj.JSONString() == #"{"v":3.3}"# && Cell(v: Double.nan).kj.JSONString() == "{}")
    }

    @Test func dictionariesHoldTheDocumentedTypes() throws {
        func written(_ value: Any) -> Any? { JSONObject(from: Cell<Any>(v: value))["v"] }
        #expect(written(Int8(1)) is Int8 && written(true) is Bool && written("a") is String)
        #expect(written(Float(3.3)) as? NSDecimalNumber == NSDecimalNumber(string: "3.3"))
        #expect(written(Date(timeIntervalSince1970: 2.5)) as? Double == 2.5 && written(1e300) as? Double == 1e300)
        #expect(awl.kj.JSONObject().kj.model(Tool.self) == awl)
        #expect(JSONObjectArray(from: [awl]).kj.modelArray(Tool.self) == [awl])
        #expect(NSSet(array: [awl]).kj.JSONObjectArray().count == 1 && ([awl, 1] as [Any]).kj.JSONArray().count == 2)
        #expect(JSONSerialization.isValidJSONObject(awl.kj.JSONObject()))
    }

    @Test func text() {
        #expect([awl, awl].kj.JSONString() == "[\(awlText),\(awlText)]")
        #expect(awl.kj.JSONString(prettyPrinted: true) == "{\n  \"name\" : \"awl\",\n  \"weight\" : 8.88\n}")
        #expect(JSONString(from: "a\"") == "a\"" && JSONString(from: 1.5) == "1.5")
        #expect(JSONString(from: Int?.none as Any) == "" && JSONString(from: Double.nan) == "")
    }

    @Test func hooks() {
        final class Ticket: Convertible {
            static var log: [String] = []
            var seat: Int?? = 4
            var note: String?
            var secret = "s"
            func kj_willConvertToJSON() { Ticket.log.append("will") }
            func kj_JSONKey(from property: Property) -> JSONPropertyKey { "t." + property.name }
            func kj_JSONValue(from modelValue: Any?, _ property: Property) -> Any? {
                Ticket.log.append(modelValue.map { "\($0)" } ?? "nil")
                return property.name == "secret" ? nil : modelValue ?? Grade.fine
            }
            func kj_didConvertToJSON(json: [String: Any]) { Ticket.log.append("did \(json.count)") }
        }
        for _ in 0..<2 {
            Ticket.log = []
            #expect(Ticket().kj.JSONString() == #"{"t.seat":4,"t.note":"fine"}"#)
            #expect(Ticket.log == ["will", "4", "nil", "s", "did 2"])
        }
    }

    @Test func ofTwoPropertiesWithOneKeyTheLastIsWritten() {
        struct Twice: Convertible {
            var a = 1, b = 2
            var c: Int?
            func kj_JSONKey(from property: Property) -> JSONPropertyKey { "k" }
        }
        #expect(Twice().kj.JSONString() == #"{"k":2}"#)
    }

    @Test func aCycleFailsButASharedObjectDoesNot() {
        final class Link: Convertible { var links: [Link] = [] }
        let (head, tail) = (Link(), Link())
        head.links = [tail, tail]
        #expect(head.kj.JSONString() == #"{"links":[{"links":[]},{"links":[]}]}"#)
        tail.links = [head]
        #expect(head.kj.JSONString() == "" && head.kj.JSONObject().isEmpty && [head].kj.JSONArray().isEmpty)
        tail.links = []
        let list = NSMutableArray()
        for _ in 0..<2 { list.add(Cell(v: list)) }
        #expect(JSONString(from: list) == "")
        list.removeAllObjects()
    }

    @Test func files() throws {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        defer { try? FileManager.default.removeItem(at: folder) }
        let file = folder.appendingPathComponent("a/b.json")
        func roundTrips<Value: Equatable>(_ value: Value) -> Bool {
            write(value, to: file.path) != nil && read(Value.self, from: file.path) == value
        }
        #expect(read(Tool.self, from: file) == nil && write(awl, to: file) == awlText)
        #expect(roundTrips(awl) && roundTrips([awl]) && roundTrips(Set([awl])) && roundTrips(["a": awl]))
        for text in ["1.50", "45", "", "null", "plain é", #""quoted""#, #"{"a": 1}"#] { #expect(roundTrips(text)) }
        #expect(roundTrips(Decimal(string: digits)!) && roundTrips(URL(string: "https://example.com/a%20b")!))
        #expect(roundTrips(Data("[1]".utf8)) && roundTrips(Grade.fine) && roundTrips(true) && roundTrips(Float(0.1)))
        #expect(roundTrips(Date(timeIntervalSince1970: 45)) && read(Double.self, from: file) == 45)
        #expect(read(Int.self, from: file) == 45 && read(Tool.self, from: file) == nil)

        write(["é"], to: file, atomically: false, encoding: .isoLatin1)
        #expect(try Data(contentsOf: file).count == 5)
        #expect(write("é", to: file, encoding: .ascii) == nil && write(Double.nan, to: file) == nil)
        #expect(write(1, to: file.appendingPathComponent("below")) == nil && write(1, to: folder) == nil)
        #expect(read([String].self, from: file, encoding: .isoLatin1) == ["é"])
    }

    @Test func textThatLooksLikeSomethingElseReadsBack() {
        enum Word: String, ConvertibleEnum { case null }
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).txt")
        defer { try? FileManager.default.removeItem(at: file) }
        write("\u{FEFF}a,b", to: file)
        #expect(read(String.self, from: file) == "\u{FEFF}a,b")
        write(Word.null, to: file)
        #expect(read(Word.self, from: file) == .null)
    }
}
