import Foundation
import SmartCompat
import SmartStreams
import Testing

private enum Status: String, Codable { case open }
private struct Item: SmartCodableX { var n = 0 }
private struct PlainItem: Codable { var n: Int }
private struct LooseItem: Convertible { var n = 0 }

private struct Line: Codable {
    @SmartExtras var extras = SmartObject()
    var status: SmartOpenEnum<Status>
    var note: SmartNullable<String>
}

private struct Order: SmartCodableX {
    var id = 0
    @SmartKey("buyer.home.city") var city = ""
    var lines: [Line] = []
    @SmartExtras var extras = SmartObject()
}

private struct Refusal: Error { let text: String }
private struct Picky: SmartCodableX, SmartValidatable {
    var text = ""
    func validate() throws { throw Refusal(text: text) }
}

private struct AnyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}

private struct HandKeyed: Decodable {
    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: AnyKey.self)
        for key in container.allKeys { _ = try container.decode(Item.self, forKey: key) }
    }
}

private struct Holder<Value: Decodable>: SmartDecodable { var value: Value? }
private struct LooseHolder<Value>: Convertible { var value: Value? }
private struct Bridged<Value>: SmartDecodable { @SmartConvertible var value: Value? = nil }
private struct Untyped: SmartDecodable { @SmartAny var value: Any? }
private struct Compact: SmartDecodable { @SmartCompact.Dictionary var value: [String: Item] = [:] }
private struct Flat: SmartDecodable { @SmartFlat var rest: [String: [String: Item]] = [:] }

struct DriftTests {
    @Test(arguments: 0..<20) func unknownKeysAndCasesComeBack(seed: Int) throws {
        var dice = Dice(seed: seed)
        func value(levels: Int) throws -> SmartValue {
            switch dice.below(levels > 0 ? 4 : 2) {
            case 0:
                try SmartValue(parsing: dice.pick(["null", "true", "1.10", "-0", "1e400", "98765432109876543210123"]))
            case 1: .string(dice.pick(["", "open", "é\n", "{}"]))
            case 2: .array(try (0..<dice.below(3)).map { _ in try value(levels: levels - 1) })
            default: try object([], levels: levels - 1)
            }
        }
        func object(_ known: [(String, SmartValue)], levels: Int = 2) throws -> SmartValue {
            let keys = ["extras", "a.b", "", "new_key", "newKey", "ü", "0", "ID"].shuffled(using: &dice)
            let unknown = try keys.prefix(dice.below(4)).map { ($0, try value(levels: levels)) }
            return .object(SmartObject((known + unknown).shuffled(using: &dice)))
        }
        for _ in 0..<10 * scale {
            let lines = try (0..<dice.below(3)).map { _ in
                let note: [(String, SmartValue)] = dice.pick([[], [("note", .null)], [("note", "a")]])
                return try object([("status", .string(dice.pick(["open", "Open", "held", ""])))] + note)
            }
            let buyer = try object([("home", object([("city", "Oslo")]))])
            let document = try object([("id", 1), ("buyer", buyer), ("lines", .array(lines))])
            let written = Order.deserialize(from: try document.jsonString())?.toJSONString(useMappedKeys: true)
            #expect(try SmartValue(parsing: try #require(written)) == document)
        }
    }

    @Test(arguments: [
        #"{"value":{"SECRET":{"n":"SECRET"}}}"#, #"{"value":{"SECRET":"SECRET"}}"#, #"{"value":"SECRET"}"#,
        #"{"value":{"SECRET":{"n":[1,],"text":"SECRET"}}}"#, #"{"value":"{\"SECRET\":{\"n\":\"SECRET\",}}"}"#,
        #"{"value":{"text":"SECRET","SECRET":{"SECRET":[1,]}}}"#, #"{"value":{"SECRET":SECRET}}"#,
        #"{"value":{"7654321":"SECRET"}}"#, #"{"value":[{"SECRET":{"n":"SECRET"}}]}"#,
        #"{"value":{"SECRET":{"n":null}}}"#,
    ])
    func theCollectorHoldsNothingOfThePayload(json: String) throws {
        let types: [any Decodable.Type] = [
            Holder<[String: Item]>.self, Holder<[String: PlainItem]>.self, Holder<[Status: Item]>.self,
            Holder<[Int: Int]>.self, Holder<[Int]>.self, Holder<[[String: Item]]>.self, Holder<Status>.self,
            Holder<SmartOpenEnum<Status>>.self, Holder<SmartNullable<[String: Item]>>.self, Holder<Picky>.self,
            Holder<[String: Picky]>.self, Holder<HandKeyed>.self, Holder<SmartValue>.self, Holder<JSON>.self,
            Holder<Order>.self, Holder<Date>.self, Bridged<[String: LooseItem]>.self, Bridged<[String: Item]>.self,
            Bridged<[String: Any]>.self, Bridged<[String: Int]>.self, Untyped.self, Compact.self, Flat.self,
            [String: [String: PlainItem]].self,
        ]
        var count = 0
        for type in types {
            for isStrict in [false, true] {
                let (drift, decoder) = (SmartDriftCollector(), SmartJSONDecoder())
                (decoder.isStrict, decoder.smartOptions) = (isStrict, [.showsValues(true)])
                decoder.onReport = { drift.add($0) }
                _ = try? decoder.decode(type, from: Data(json.utf8))
                let summaries = drift.drain()
                let text = String(decoding: try JSONEncoder().encode(summaries), as: UTF8.self)
                #expect(!text.contains("SECRET") && !text.contains("7654321"), "\(type)")
                count += summaries.count
            }
        }
        #expect(count >= types.count)
    }

    @Test func eachFaultyRecordOfAStreamIsReported() throws {
        let (decoder, calls) = (SmartJSONDecoder(), Counter())
        decoder.onReport = { _ in calls.add() }
        var reader = SmartStreamReader<Item>(.lines, decoder: decoder)
        reader.append(Data([#"{"n":1}"#, #"{"n":"2"}"#, "[]", #"{"n":3}"#].joined(separator: "\n").utf8))
        reader.finish()
        var numbers: [Int] = []
        while let item = try reader.next() { numbers.append(item.n) }
        #expect(numbers == [1, 2, 3] && calls.value == 2)
    }

    @Test func aHandlerMayDecode() throws {
        let (decoder, calls, data) = (SmartJSONDecoder(), Counter(), Data(#"{"n":"1"}"#.utf8))
        decoder.onReport = { [unowned decoder] _ in
            calls.add()
            #expect((try? decoder.decode(Item.self, from: data))?.n == 1)
        }
        #expect(try decoder.decode([Item].self, from: Data(#"[{"n":"2"},{}]"#.utf8)).map(\.n) == [2, 0])
        #expect(calls.value == 1)
    }

    #if compiler(>=6.2) && (os(Linux) || os(macOS))
    @Test func eachFaultyCallIsReportedOnce() async {
        await #expect(processExitsWith: .success) {
            let entries: [(String, (Data) throws -> Any?)] = [
                ("deserialize", { Item.deserialize(from: $0) }),
                ("decode", { try (SmartJSONDecoder() as JSONDecoder).decode(PlainItem.self, from: $0) }),
                ("report", { try SmartJSONDecoder().decodeWithReport(Item.self, from: $0) }),
                ("path", { try SmartJSONDecoder().decode(Int.self, from: $0, at: "n") }),
                ("smartDecode", { try SmartJSONDecoder().smartDecode(PlainItem.self, from: $0) }),
                ("Convertible", { $0.kj.model(LooseItem.self) }),
                ("list", { (Data("[".utf8) + $0 + Data("]".utf8)).kj.modelArray(LooseItem.self) }),
                (
                    "border",
                    {
                        Bridged<LooseHolder<Item>>.deserialize(
                            from: Data(#"{"value":{"value":"#.utf8) + $0 + Data("}}".utf8))
                    }
                ),
                (
                    "updater",
                    {
                        var item = Item()
                        return SmartUpdater.update(&item, from: $0)
                    }
                ),
                (
                    "update",
                    {
                        var item = PlainItem(n: 0)
                        return try SmartJSONDecoder().update(&item, from: $0)
                    }
                ),
                (
                    "convert",
                    {
                        var item = LooseItem()
                        return item.kj_m.convert(from: $0)
                    }
                ),
            ]
            for (name, call) in entries {
                for (json, expected) in [(#"{"n":1}"#, 0), (#"{"n":"1"}"#, 1), (#"{"n":"#, 1), ("true", 1)] {
                    let calls = Counter()
                    SmartCodableOptions.onReport = { if !$0.faults.isEmpty { calls.add() } }
                    _ = try? call(Data(json.utf8))
                    #expect(calls.value == expected, "\(json) by \(name)")
                }
            }
        }
    }

    @Test func aFailedCallIsReportedWithItsCause() async {
        await #expect(processExitsWith: .success) {
            let (causes, drift) = (Counter(), SmartDriftCollector())
            SmartCodableOptions.onReport = { report in
                drift.add(report)
                if report.faults.last?.action == .failedModel { causes.add() }
            }
            #expect(Picky.deserialize(from: "{}") == nil && Item.deserialize(from: "{") == nil && causes.value == 2)
            _ = #"{"value":{"SECRET":{"n":"SECRET"}}}"#.kj.model(LooseHolder<[String: LooseItem]>.self)
            #expect(drift.drain().values.flatMap(\.entries).map(\.place).filter { $0 != "" } == ["value[*].n"])
        }
    }

    @Test func theProcessWideSettingsReachEveryCall() async {
        await #expect(processExitsWith: .success) {
            SmartCodableOptions.usesTypeDefaults = false
            SmartCodableOptions.wrapsSingleValues = true
            SmartCodableOptions.defaultTimeZone = TimeZone(secondsFromGMT: 3600)
            let dates = Holder<[Date]>.deserialize(from: #"{"value":"1970-01-01 01:00:05"}"#)?.value
            #expect(dates == [Date(timeIntervalSince1970: 5)])
            let (decoder, data) = (SmartJSONDecoder(), Data(#"{"n":"x"}"#.utf8))
            #expect(throws: DecodingError.self) { try decoder.decode(PlainItem.self, from: data) }
            decoder.usesTypeDefaults = true
            let item = try decoder.decode(PlainItem.self, from: data)
            #expect(item.n == 0)
        }
    }
    #endif
}
