// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import SmartCompat
import Testing

struct KakaHookTests {
    @Test func keysPathsAndFallbacks() throws {
        struct Row: Convertible {
            struct Odd: ModelPropertyKey {}
            var first: String? = "unset"
            var literal = "", id = 0, tag = "", own = 0, badIndex = -1, odd = 0
            var flat: Tool?
            func kj_modelKey(from property: Property) -> ModelPropertyKey {
                switch property.name {
                case "first": return ["absent", "nothing", "name"]
                case "literal": return "a.b"
                case "id": return "rows.1.id"
                case "tag": return "tags.0.x"
                case "badIndex": return ["rows.2.id", "rows.-1", "rows.x"]
                case "flat": return ""
                case "odd": return Odd()
                default: return "elsewhere"
                }
            }
        }
        let members = #""name":"awl","nothing":null,"a":{"b":"path"},"a.b":"key","rows":[{},{"id":4}],"tags":["red"]"#
        let wide = (0..<200).map { "\"k\($0)\":0" }.joined(separator: ",")
        for extra in [#""x":0"#, #""é":0"#, wide] {
            for row in try models(Row.self, #"{\#(members),\#(extra),"own":5,"odd":6,"own":7}"#) {
                #expect(row.first == nil && row.literal == "key" && row.id == 4 && row.tag == "red")
                #expect(row.own == 5 && row.badIndex == -1 && row.odd == 6 && row.flat?.name == "awl")
            }
        }
    }

    @Test func keyStyles() {
        #expect(["pageURL", "Page", ""].map { $0.kj.underlineCased() } == ["page_u_r_l", "_page", ""])
        #expect(["_page__no", "a_bC_", "_"].map { $0.kj.camelCased() } == ["pageNo", "aBC", ""])
        #expect(NSString(string: "a_b").kj.camelCased() == "aB")
    }

    @Test func valueHookSeesEveryProperty() throws {
        struct Visit: Convertible {
            var day: NSDate?
            var kept = 1, absent = 0, null = 0
            func kj_modelValue(from jsonValue: Any?, _ property: Property) -> Any? {
                switch property.name {
                case "day": return (jsonValue as? Int).map { Date(timeIntervalSince1970: Double($0) * 86400) }
                case "kept": return nil
                default: return jsonValue == nil ? "8" : jsonValue is NSNull ? 9 : 0
                }
            }
        }
        for visit in try models(Visit.self, #"{"day":2,"kept":5,"null":null}"#) {
            #expect(
                visit.day?.timeIntervalSince1970 == 172_800 && visit.kept == 1 && visit.absent == 8 && visit.null == 9)
        }
    }

    @Test func aHookThatSometimesDefersIsStillCalled() {
        struct Meter: Convertible {
            var n = 0
            var text = Cell<String>()
            func kj_modelValue(from jsonValue: Any?, _ property: Property) -> Any? {
                if jsonValue as? String == "many" { return 99 }
                return ConvertibleConfig.modelValue(
                    from: Tool().kj_modelValue(from: jsonValue, property), property, self)
            }
        }
        let meters = #"[{"n":1,"text":{"v":6.10}},{"n":2},{"n":"many"}]"#.kj.modelArray(Meter.self)
        #expect(meters.map(\.n) == [1, 2, 99] && meters.first?.text.v == "6.10")
    }

    @Test func modelTypeFillsLooseProperties() throws {
        struct Rack: Convertible { var tool: Tool? }
        struct Store: Convertible {
            var one: Any?, table: Any?
            var list: [Any]?
            var keyed: [String: Any]?
            var typed: [Convertible] = []
            var array: NSMutableArray?
            var dictionary: NSMutableDictionary?
            var rack: Convertible?
            func kj_modelType(from jsonValue: Any?, _ property: Property) -> Convertible.Type? {
                property.name == "rack" ? Rack.self : Tool.self
            }
        }
        let (one, awl) = (#"{"name":"awl"}"#, Tool(name: "awl"))
        let text = """
            {"one":\(one),"table":{"a":\(one)},"list":[\(one),1],"keyed":{"a":\(one)},"typed":[\(one)],
             "array":[\(one)],"dictionary":{"a":\(one)},"rack":{"tool":\(one)}}
            """
        for store in try models(Store.self, text) {
            #expect(store.one as? Tool == awl && store.table as? [String: Tool] == ["a": awl])
            #expect(store.list as? [Tool] == [awl] && store.keyed?["a"] as? Tool == awl)
            #expect(store.typed as? [Tool] == [awl] && (store.rack as? Rack)?.tool == awl)
            #expect(store.array?[0] as? Tool == awl && store.dictionary?["a"] as? Tool == awl)
        }
    }

    class Animal: Convertible {
        var name = ""
        required init() {}
        func kj_modelKey(from property: Property) -> ModelPropertyKey { "a_" + property.name }
        func kj_JSONKey(from property: Property) -> JSONPropertyKey { "a_" + property.name }
    }

    final class Owl: Animal {
        var age = 0
        override func kj_modelKey(from property: Property) -> ModelPropertyKey {
            property.name == "age" ? "years" : super.kj_modelKey(from: property)
        }
        override func kj_JSONKey(from property: Property) -> JSONPropertyKey { property.name.uppercased() }
    }

    @Test func overridesFollowTheRealClass() throws {
        struct Barn: Convertible {
            var kind = ""
            var held: Animal = Owl()
            var chosen: [Animal] = []
            func kj_modelType(from jsonValue: Any?, _ property: Property) -> Convertible.Type? {
                property.name == "chosen" && kind == "owl" ? Owl.self : nil
            }
        }
        let owl = #"{"a_name":"o","years":3}"#
        for barn in try models(Barn.self, #"{"kind":"owl","held":\#(owl),"chosen":[\#(owl)]}"#) {
            #expect(barn.held.kj.JSONString() == #"{"NAME":"o","AGE":3}"#)
            #expect(barn.chosen.kj.JSONString() == #"[{"NAME":"o","AGE":3}]"#)
        }
    }

    @Test func hooksRunInOrder() throws {
        struct Inner: Convertible {
            var n = 0
            mutating func kj_didConvertToModel(from json: [String: Any]) { n *= 2 }
        }
        struct Outer: Convertible {
            var log: [String] = []
            var inner = Inner()
            mutating func kj_willConvertToModel(from json: [String: Any]) {
                log.append("will \(inner.n) \(json.count)")
            }
            mutating func kj_didConvertToModel(from json: [String: Any]) { log.append("did \(inner.n) \(json.count)") }
        }
        for outer in try models(Outer.self, #"{"inner":{"n":2}}"#) { #expect(outer.log == ["will 0 1", "did 4 1"]) }
    }

    @Test func aTypeWithoutPropertiesGetsNoHooks() {
        struct Empty: Convertible {
            func kj_didConvertToModel(from json: [String: Any]) { Issue.record("The hook was called") }
        }
        #expect("{}".kj.model(Empty.self) != nil && "[{}]".kj.modelArray(Empty.self).isEmpty)
        #expect(Empty().kj.JSONString() == "{}")
    }

    @Test func aHookMayConvertAndConfigure() {
        struct Envelope: Convertible {
            var tool: Tool?
            var n = 0
            func kj_modelKey(from property: Property) -> ModelPropertyKey {
                ConvertibleConfig.setJSONKey(for: Envelope.self) { $0.name }
                return Values.string(property.name) ?? ""
            }
            func kj_modelValue(from jsonValue: Any?, _ property: Property) -> Any? {
                (jsonValue as? String)?.kj.model(Tool.self) ?? jsonValue
            }
        }
        let envelope = #"{"tool":"{\"name\":\"awl\"}","n":1}"#.kj.model(Envelope.self)
        #expect(envelope?.tool?.name == "awl" && envelope?.n == 1)
    }

    class Figure: Convertible { required init() {} }
    final class Disc: Figure { var radius = 0 }

    @Test func aSubclassMayBeNamedByItsBasesMetatype() throws {
        let type: Figure.Type = Disc.self
        let text = #"{"radius":3}"#
        #expect((text.kj.model(type) as? Disc)?.radius == 3)
        #expect((["radius": 3].kj.model(type) as? Disc)?.radius == 3)
        #expect("[\(text)]".kj.modelArray(type).map { ($0 as? Disc)?.radius } == [3])
        #expect((Values.value(["radius": 3], of: type) as? Disc)?.radius == 3)
    }

    @Test func aHookFillsAnArrayOfABaseClassWithNoProperties() {
        struct Drawing: Convertible {
            var figures: [Figure] = []
            func kj_modelType(from jsonValue: Any?, _ property: Property) -> Convertible.Type? { Disc.self }
        }
        #expect(#"{"figures":[{"radius":1}]}"#.kj.model(Drawing.self)?.figures.map { ($0 as? Disc)?.radius } == [1])
    }

    @Test func eachWrappedModelIsShownItsOwnPartOfTheDocument() throws {
        struct Part: Convertible {
            var sizes: [Int]?
            mutating func kj_didConvertToModel(from json: [String: Any]) { sizes = json["all_sizes"] as? [Int] }
        }
        struct Holder: SmartCodableX { @SmartConvertible var part = Part() }
        let data = Data(#"[{"part":{"all_sizes":[1]}},{"part":{"all_sizes":[2,3]}}]"#.utf8)
        for decoder in [SmartJSONDecoder(), JSONDecoder()] {
            decoder.keyDecodingStrategy = .convertFromSnakeCase
            #expect(try decoder.decode([Holder].self, from: data).map(\.part.sizes) == [[1], [2, 3]])
        }
    }

    @Test func strictModeMissesAWrappedModelUnlessItIsOptional() throws {
        struct Needed: SmartCodableX { @SmartConvertible var tool = Tool() }
        struct Spare: SmartCodableX { @SmartConvertible var tool: Tool? = nil }
        let strict = SmartJSONDecoder()
        strict.isStrict = true
        #expect(throws: DecodingError.self) { try strict.decode(Needed.self, from: Data("{}".utf8)) }
        #expect(try strict.decode(Spare.self, from: Data("{}".utf8)).tool == nil)
    }

    @Test func theLeastIntegerStaysANumber() {
        struct Holder: Convertible { var value: Any? }
        let text = #"{"value":-9223372036854775808}"#
        #expect(text.kj.model(Holder.self)?.kj.JSONString() == text)
    }

    @Test func aHookMayReadTheVariableOfTheObjectThatIsUpdated() {
        final class User: Convertible {
            var name = ""
            var onChange: (() -> Void)?
            func kj_didConvertToModel(from json: [String: Any]) { onChange?() }
        }
        final class Screen {
            var user = User()
            var shown = ""
        }
        let screen = Screen()
        screen.user.onChange = { [unowned screen] in screen.shown = screen.user.name }
        screen.user.kj_m.convert(from: #"{"name":"Ada"}"#)
        #expect(screen.shown == "Ada")
    }

    @Test func callingTheDefaultOnAConstantLeavesTheRealHookOn() {
        struct Counter: Convertible {
            var count = 0
            mutating func kj_didConvertToModel(from json: [String: Any]) { count *= 2 }
        }
        let constant = Counter()
        constant.kj_didConvertToModel(from: [:])
        #expect(#"[{"count":2},{"count":3}]"#.kj.modelArray(Counter.self).map(\.count) == [4, 6])
    }

    @Test(arguments: [#"{"id":"1"}"#, #"{"id":1,"tool":3}"#, #"{"id":1,"tool":[]}"#])
    func aPlainTypeMakesUpNoOptionalModel(json: String) throws {
        struct Order: Codable {
            var id: Int
            @SmartConvertible var tool: Tool?
        }
        #expect(try SmartJSONDecoder().decode(Order.self, from: Data(json.utf8)).tool == nil)
    }

    @Test func numberObjectsInCollectionsKeepTheirKind() {
        struct Flags: Convertible { var all: [NSNumber] = [] }
        let flags = #"{"all":[true,7,1.5]}"#.kj.model(Flags.self)
        #expect(flags?.kj.JSONString() == #"{"all":[true,7,1.5]}"#)
        #expect(flags?.all.dropFirst().first?.stringValue == "7")
    }
}
