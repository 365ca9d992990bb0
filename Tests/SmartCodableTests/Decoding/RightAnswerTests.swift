import Foundation
import SmartCodable
import Testing

/// Tolerance never changes a right answer.
struct RightAnswerTests: DecodingSuite {
    enum Anything: Decodable, Equatable {
        case null
        case flag(Bool)
        case whole(Int)
        case real(Double)
        case text(String)
        case list([Anything])
        case map([String: Anything])

        init(from decoder: any Decoder) throws {
            let value = try decoder.singleValueContainer()
            if value.decodeNil() {
                self = .null
            } else if let flag = try? value.decode(Bool.self) {
                self = .flag(flag)
            } else if let whole = try? value.decode(Int.self) {
                self = .whole(whole)
            } else if let real = try? value.decode(Double.self) {
                self = .real(real)
            } else if let list = try? value.decode([Anything].self) {
                self = .list(list)
            } else if let map = try? value.decode([String: Anything].self) {
                self = .map(map)
            } else {
                self = .text(try value.decode(String.self))
            }
        }
    }

    @Test(arguments: ["1", "0", #""12""#, #""true""#, "true", "1.5", "null", #""[1]""#, #"{"a":[1,"1",null]}"#])
    func aHandWrittenUnionSeesWhatWasSent(json: String) throws {
        struct Model: SmartDecodable, Equatable { var count = 0, items: [Anything] = [] }
        struct Plain: Decodable, Equatable { var count: Int, items: [Anything] }
        let expected = try JSONDecoder().decode(Anything.self, from: Data(json.utf8))
        #expect(try decode(Anything.self, json, [.numberStrategy(.truncate)]) == expected)
        let dirty = #"{"count":"3","items":[\#(json)]}"#
        #expect(try decode(Model.self, dirty) == Model(count: 3, items: [expected]))
        #expect(try decode(Plain.self, dirty) == Plain(count: 3, items: [expected]))
        #expect(try events(Plain.self, dirty) == ["count wrongType: converted"])
    }

    @Test func aUnionOfShapesTakesTheOneThatFits() throws {
        struct Circle: Decodable, Equatable { var radius: Int }
        struct Square: Decodable, Equatable { var side: Int }
        enum Shape: Decodable, Equatable {
            case circle(Circle)
            case square(Square)
            init(from decoder: any Decoder) throws {
                let value = try decoder.singleValueContainer()
                self = try (try? value.decode(Circle.self)).map(Self.circle) ?? .square(value.decode(Square.self))
            }
        }
        let json = #"[{"side":2},{"radius":1}]"#
        #expect(try decode([Shape].self, json) == [.square(Square(side: 2)), .circle(Circle(radius: 1))])
        #expect(try events([Shape].self, json) == [])
    }

    @Test func standardTypesReadAsInFoundation() throws {
        enum Command: Decodable, Equatable {
            case move(x: Int)
            case stop
        }
        enum Side: String, Decodable { case left }
        struct Plain: Decodable, Equatable {
            var commands: [Command], range: Range<Int>, id: UUID, sides: [Side: Int], date: Date, maybe: Int?
        }
        let json = """
            {"commands":[{"stop":{}},{"move":{"x":1}}],"range":[1,3],"id":"E621E1F8-C36C-495A-93FC-0C247A3E6E5F",
             "sides":["left",1],"date":5,"maybe":null}
            """
        #expect(try decode(Plain.self, json) == JSONDecoder().decode(Plain.self, from: Data(json.utf8)))
    }

    @Test func aDiscardedPassLeavesNoDiagnostic() throws {
        struct Model: SmartCodableX { var n = 0 }
        struct Inner: Decodable { var model: Model, count: Int }
        struct Outer: Decodable { var inner: Inner, flag: Bool }
        let json = #"{"inner":{"model":{"n":"1"},"count":"2"},"flag":1}"#
        let report = try report(Outer.self, json)
        #expect(report.diagnostics.map(\.path.description) == ["inner.model.n", "inner.count", "flag"])
        #expect(report.summary.totalCount == 3)
    }

    @Test func aRepairInsideAStringSurvivesADiscardedPass() throws {
        struct Model: SmartCodableX { var ids: [Int] = [] }
        struct Plain: Decodable { var model: Model, count: Int }
        let kinds = try report(Plain.self, #"{"model":{"ids":"[1,]"},"count":"2"}"#).diagnostics.map(\.kind)
        #expect(kinds.filter { $0 == .repairedText }.count == 1)
    }

    @Test func nestedRetriesDoNotMultiply() throws {
        struct Link: Decodable {
            enum Keys: CodingKey { case next, n }
            static let calls = SharedList<Bool>()
            init(from decoder: any Decoder) throws {
                Self.calls.append(true)
                let container = try decoder.container(keyedBy: Keys.self)
                _ = try container.decodeIfPresent(Link.self, forKey: .next)
                _ = try container.decode(Int.self, forKey: .n)
            }
        }
        let json = (1..<12).reduce(#"{"n":"0"}"#) { inner, _ in #"{"next":\#(inner),"n":"0"}"# }
        #expect(try report(Link.self, json).faults.count == 12)
        #expect(Link.calls.elements.count <= 2 * 12)
    }
}
