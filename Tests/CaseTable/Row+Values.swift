import SmartCompat
import SmartMacros

@SmartModel private struct Record: Equatable { let id: Int }
private struct Wheel: Convertible, Codable, Equatable { var size = 0 }
private enum Day: String, Codable { case mon, tue }

private struct Charge: Codable, Equatable { var id: String, cents: Int, at: Date }
@SmartUnion(tag: "t") private enum Event: Equatable { case paid(cents: Int, at: Date) }
@SmartModel private struct Card { @SmartField("card.last4") var last4: String? }
private struct MappedCard: SmartCodableX { @SmartKey("card.last4") var last4: String? }

private func at(_ seconds: Double) -> Date { Date(timeIntervalSince1970: seconds) }

extension Row {
    static let inventedValues: [Row] = [
        Row(
            "a plain type lacks a key", failsWith: "keyNotFound", "cents",
            attempts: [{ try read(Charge.self, #"{"id":"a"}"#) }]),
        Row(#"{"id":"a","cents":"many","at":5}"#, gives: Charge?.none, fault: "cents", under: [.careful]),
        Row(#"{"id":"a"}"#, gives: Charge(id: "a", cents: 0, at: at(0)), fault: "default", under: [.smartCodable]),
        Row(
            "a union lacks a value", failsWith: "keyNotFound", "cents",
            attempts: [{ try read(Event.self, #"{"t":"paid"}"#) }]),
        Row(#"{"t":"paid"}"#, gives: Event?.none, fault: "cents"),
    ]

    static let collections: [Row] = [
        Row("[null,48.8,35]", gives: [Double]?.none, fault: "[0]"),
        Row(#"[true,"maybe"]"#, gives: [Bool]?.none, fault: "[1]"),
        Row(#"{"0":1,"1":"x"}"#, gives: [Int]?.none, fault: "Int"),
        Row(#"[1,"x",3]"#, gives: [1, nil, 3] as [Int?], fault: "[1]"),
        Row(#"[["a",null,"c"],["d","e","f"]]"#, gives: [[String]]?.none, fault: "[0][1]"),
        Row(#"[["a"],5]"#, gives: [[String]]?.none, fault: "[1]"),
        Row(#"[1,"x"]"#, gives: Set([1]), fault: "Dropped"),
        Row(#"[{"ID":1},{"ID":2}]"#, gives: [Record]?.none, fault: "id"),
        Row(#"[{"ID":1},{"id":2}]"#, gives: [Record(id: 2)], fault: "Dropped"),
        Row(#"{"a":{"ID":1}}"#, gives: [String: Record]?.none, fault: "id"),
        Row(#"["sun"]"#, gives: [Day](), fault: "Unknown case"),
        Row(#"[{"t":"refunded"}]"#, gives: [Event](), fault: "Unknown case"),
        Row(#"[{"ID":2}]"#, over: #"[{"id":1}]"#, gives: [Record(id: 1)], fault: "current"),
        Row(#"[null,"a"]"#, gives: ["1": "a"], fault: "Converted"),
        Row(#"{"a":null}"#, over: #"{"a":1,"b":2}"#, gives: ["b": 2] as [String: Int?]),
        Row(#"{"a":{"b":null}}"#, over: "{}", gives: ["a": [:]] as SmartValue),
        Row("null on the way to a dotted key, in an update", gives: nil) {
            let patch = #"{"card":null}"#
            return [
                try updated(Card(last4: "1"), patch).last4,
                try updated(read(MappedCard.self, #"{"card":{"last4":"1"}}"#), patch).last4,
            ]
        },
        Row(#"{"mon":9}"#, gives: [Day.mon: 9], written: #"{"mon":9}"#),
        Row(#"["mon",9]"#, gives: [Day.mon: 9]),
        Row(#"{"\u00e9":1,"e\u0301":2}"#, gives: ["é": 1], fault: "equal key"),
        Row(#"{"a":1,"a":2}"#, gives: ["a": 1], fault: "equal key"),
        Row(
            #""E621E1F8-C36C-495A-93FC-0C247A3E6E5F""#, gives: UUID(uuidString: "E621E1F8-C36C-495A-93FC-0C247A3E6E5F"),
            under: Policy.allCases),
        Row("[255,0]", gives: Data([255, 0]), under: [.kakaJSON]),
        Row(#"[[{"size":2}],[]]"#, gives: [[Wheel(size: 2)], []], under: Policy.allCases),
    ]

    static let dates: [Row] = [
        Row("a union at the root counts from 1970", gives: Event.paid(cents: 1, at: at(1_700_000_000))) {
            [try read(Event.self, #"{"t":"paid","cents":1,"at":1700000000}"#)]
        },
        Row(#""01/02/2024""#, gives: Date?.none, fault: "February", under: [.careful]),
        Row(#""01/02/2024""#, gives: at(1_704_153_600), fault: "January", under: [.smartCodable]),
        Row(#""01/13/2024""#, gives: at(1_705_104_000)),
        Row(#""2024-03-01 08:00:00 CST""#, gives: Date?.none, fault: "CST", under: [.careful]),
        Row(#""Fri, 01 Mar 2024 08:00:00 CST""#, gives: at(1_709_301_600)),
        Row("157766400000", gives: Date?.none, fault: "declare its unit"),
        Row(#""10.30""#, gives: Date?.none, fault: "Date"),
        Row(#""0x10""#, gives: Date?.none, fault: "Date"),
        Row(#""0001-01-01T00:00:00Z""#, gives: at(-62_135_596_800)),
        Row(#""1500-03-01T00:00:00Z""#, gives: at(-14_826_672_000), written: #""1500-03-01T00:00:00Z""#),
        Row(#""0000-01-01T00:00:00Z""#, gives: at(-62_167_219_200)),
        Row(#""1970-01-01T23:59:00+23:59""#, gives: at(0)),
        Row(#""21 Nov 97 09:55:06 GMT""#, gives: at(880_106_106)),
        Row(#""Fri, 21 Nov 1997 09:55:06 gmt""#, gives: at(880_106_106)),
    ]
}
