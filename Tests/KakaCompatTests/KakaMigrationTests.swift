// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import SmartCompat
import Testing

/// Runs the examples of the migration guide, and mixes the two kinds of model.
struct KakaMigrationTests {
    class Shed: Convertible {
        var best = Tool(name: "adze")
        var tools: [Tool]?
        required init() {}
        func kj_modelKey(from property: Property) -> ModelPropertyKey {
            property.name == "tools" ? "all_tools" : property.name
        }
    }

    struct Order: SmartCodableX {
        var id = 0
        @SmartConvertible var tool = Tool()
    }

    struct Invoice: Convertible {
        var orders: [Order] = []
    }

    @Test func unchangedCode() {
        let text = #"{"all_tools":[{"name":"awl","weight":"2.5kg"}]}"#
        let shed = text.kj.model(Shed.self)
        let written = shed?.kj.JSONString()
        #expect(written == #"{"best":{"name":"adze","weight":0},"tools":[{"name":"awl","weight":2.5}]}"#)
    }

    @Test func eachKindHoldsTheOther() throws {
        for invoice in try models(Invoice.self, #"{"orders":[{"id":"4","tool":{"weight":"2kg"}},5]}"#) {
            #expect(invoice.kj.JSONString() == #"{"orders":[{"id":4,"tool":{"name":"","weight":2}}]}"#)
            #expect(invoice.kj.JSONObject().kj.model(Invoice.self).orders.first?.tool.weight == 2)
        }
    }

    @Test func aSmartModelKeepsItsOwnRules() throws {
        struct Lamp: SmartCodableX, Equatable {
            var level = 1
            static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.level <--- "lv"] }
            mutating func didFinishMapping() { level *= 2 }
        }
        try check(#"{"lv":3}"#, Lamp(level: 6))
        try check(#"{"lv":"3px"}"#, Lamp(level: 2))
        #expect(Cell(v: Lamp()).kj.JSONString() == #"{"v":{"lv":1}}"#)
    }

    struct Kit: SmartCodableX, Equatable {
        @SmartConvertible var main = Tool(name: "adze")
        @SmartConvertible var spare: Tool? = nil
        @SmartConvertible var rest: [Tool] = []
    }

    @Test func theWrapperFallsBackAndReports() throws {
        for text in ["{}", #"{"main":5,"spare":"x","rest":{}}"#, #"{"main":null,"spare":null,"rest":null}"#] {
            #expect(Kit.deserialize(from: text) == Kit())
        }
        let data = Data(#"{"main":{"name":1,"weight":2},"spare":{"name":"","weight":0},"rest":[7]}"#.utf8)
        let decoder = SmartJSONDecoder()
        let report = try decoder.decodeWithReport(Kit.self, from: data).report
        #expect(report.diagnostics.map { "\($0.path) \($0.action)" } == ["main.name converted", "rest[0] dropped"])
        decoder.isStrict = true
        #expect(throws: DecodingError.self) { try decoder.decode(Kit.self, from: data) }
    }

    @Test func theWrapperWorksUnderFoundation() throws {
        let kit = try JSONDecoder().decode(Kit.self, from: Data(#"{"rest":[{"weight":"2kg"}]}"#.utf8))
        #expect(kit == Kit(main: Tool(), rest: [Tool(weight: 2)]))
        let data = try JSONEncoder().encode(kit)
        #expect(try JSONDecoder().decode(Kit.self, from: data) == kit && SmartValue(parsing: data)["spare"] == nil)
    }

    final class Ring: Convertible { var link: Link? }
    struct Link: SmartCodableX { @SmartConvertible var ring: Ring? = nil }

    @Test func aCycleOrGreatDepthAcrossBothKindsIsNoCrash() {
        onSmallStack {
            let ring = Ring()
            ring.link = Link(ring: ring)
            #expect(ring.kj.JSONString() == "" && ring.link?.toJSONString() == nil)
            ring.link = nil
            func depth(reading count: Int) -> Int {
                let text =
                    String(repeating: #"{"link":{"ring":"#, count: count) + "{}" + String(repeating: "}}", count: count)
                return text.kj.model(Ring.self).map { Array(sequence(first: $0) { $0.link?.ring }).count - 1 } ?? 0
            }
            #expect(depth(reading: 5) == 5)
            // How far this gets depends on the build; a crash would end the test run.
            _ = depth(reading: 250)
        }
    }
}
