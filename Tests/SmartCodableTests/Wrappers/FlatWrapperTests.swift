import Foundation
import SmartCodable
import Testing

struct FlatWrapperTests {
    final class Thumbnail {}

    @Test func ignoringAndFlatteningWorkTogether() throws {
        struct Size: SmartCodableX {
            var width = 0
            @SmartIgnored var cache: Thumbnail?
        }
        struct Photo: SmartCodableX { @SmartFlat var size: Size? }
        let photo = try #require(Photo.deserialize(from: #"{"width":640,"cache":"x"}"#))
        #expect(photo.size?.width == 640)
        #expect(photo.size?.cache == nil)
        #expect(photo.toJSONString() == #"{"width":640}"#)
        #expect(Photo().toJSONString(options: [.explicitNulls]) == "{}")
    }

    struct Inner: SmartCodableX, Equatable {
        var code = 1
        @SmartAny var note = "inner"
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.code <--- "meta.code"] }
    }

    struct Outer: SmartCodableX, Equatable {
        @SmartFlat var inner = Inner()
        var after = "kept"
        var loud = ""
        @SmartFlat var list = [1]
        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.after <--- "meta.after"] }
        static func mappingForValue() -> [SmartValueTransformer]? {
            [CodingKeys.loud <--- FastTransformer<String, String> { $0?.uppercased() }]
        }
    }

    @Test func eachModelKeepsItsOwnRulesAndInitialValues() throws {
        let outer = try #require(Outer.deserialize(from: #"{"meta":{"code":"7"},"loud":"a","list":["2"]}"#))
        #expect(outer == Outer(inner: Inner(code: 7), after: "kept", loud: "A", list: [2]))
        #expect(outer.toJSONString() == #"{"code":7,"note":"inner","after":"kept","loud":"A","list":[2]}"#)
        #expect(
            outer.toJSONString(useMappedKeys: true)
                == #"{"meta":{"code":7,"after":"kept"},"note":"inner","loud":"A","list":[2]}"#)
    }

    @Test func wrappedPropertyNeverTakesAnOuterNamesakesValue() {
        struct Parent: SmartCodableX {
            @SmartAny var note = "outer"
            var child = Inner()
        }
        #expect(Parent.deserialize(from: #"{"child":{}}"#)?.child.note == "inner")
    }

    @Test func flatModelsNestAndShareKeys() throws {
        struct Core: SmartCodableX { var id = 0 }
        struct Middle: SmartCodableX { @SmartFlat var core = Core() }
        struct Top: SmartCodableX {
            var id = ""
            @SmartFlat var middle = Middle()
        }
        let top = try #require(Top.deserialize(from: #"{"id":4}"#))
        #expect(top.id == "4")
        #expect(top.toJSONString() == #"{"id":4}"#)
    }

    enum Shape: SmartAssociatedEnumerable, Equatable {
        case none
        case named(String)
        case circle(Int)

        static var defaultCase: Shape { .none }
        func encodeValue() -> (any Encodable)? {
            switch self {
            case .none: nil
            case .named(let name): name
            case .circle(let radius): ["radius": radius]
            }
        }
    }

    struct Drawing: SmartCodableX {
        var id = 0
        @SmartFlat var shape = Shape.none
        static func mappingForValue() -> [SmartValueTransformer]? {
            [CodingKeys.shape <--- FastTransformer<Shape, [String: Any]> { ($0?["radius"] as? Int).map(Shape.circle) }]
        }
    }

    @Test func transformerReceivesTheParentObject() {
        #expect(Drawing.deserialize(from: #"{"id":1,"radius":3}"#)?.toJSONString() == #"{"id":1,"radius":3}"#)
        #expect(Drawing.deserialize(from: #"{"id":1}"#)?.toJSONString() == #"{"id":1}"#)
    }

    @Test func whatIsNoObjectStaysUnderItsKey() {
        struct Scalar: SmartCodableX { @SmartFlat var count = 0 }
        #expect(Scalar.deserialize(from: #"{"count":"2"}"#)?.toJSONString() == #"{"count":2}"#)
        #expect(Drawing(shape: .named("n")).toJSONString() == #"{"id":0,"shape":"n"}"#)
        #expect(Drawing().toJSONString(options: [.explicitNulls]) == #"{"id":0,"shape":null}"#)
    }

    @Test func plainTypeThatCannotBeReadFallsBack() {
        struct Link: Codable { var url: URL }
        struct Page: SmartCodableX {
            @SmartFlat var link: Link?
            var id = 0
        }
        #expect(Page.deserialize(from: #"{"id":1}"#)?.toJSONString() == #"{"id":1}"#)
        #expect(Page.deserialize(from: #"{"url":"a"}"#)?.toJSONString() == #"{"url":"a","id":0}"#)
    }

    @Test func everyKindOfScalarReadsBackFromItsKey() {
        enum Kind: String, Codable { case a, b }
        struct Row: SmartCodableX {
            @SmartFlat var kind = Kind.a
            @SmartFlat var link: URL?
            @SmartFlat var price = Decimal(0)
            @SmartFlat var date: Date?
            @SmartFlat var data = Data()
            @SmartFlat var id: UUID?
        }
        let text = #"{"kind":"b","link":"a:b","price":1.5,"date":60,"data":"AQ==","id":"\#(UUID())"}"#
        #expect(Row.deserialize(from: text)?.toJSONString() == text)
    }
}
