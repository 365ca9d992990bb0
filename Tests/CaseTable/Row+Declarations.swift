import SmartCompat
import SmartMacros

private struct Refused: Error {}
@SmartModel private struct Checked {
    var n = 0
    func validate() throws { throw Refused() }
}
@SmartModel private struct CheckedX: SmartCodableX {
    var n = 0
    func validate() throws { throw Refused() }
}
@SmartModel private class CheckedClass {
    var n = 0
    func validate() throws { throw Refused() }
}
@SmartModel private final class CheckedObject: NSObject {
    var n = 0
    func validate() throws { throw Refused() }
}
@SmartModel private final class CheckedSubclass: CheckedClass { var m = 0 }
@SmartUnion(tag: "t") private enum CheckedUnion {
    case a(n: Int)
    func validate() throws { throw Refused() }
}
private struct ByHand<Model: Decodable>: Decodable {
    init(from decoder: any Decoder) throws { _ = try Model(from: decoder) }
}

private func everyWayToRead<Model: Decodable>(_ type: Model.Type) -> [() throws -> Any] {
    let json = #"{"t":"a","n":1}"#
    return [
        { try read(Model.self, json) }, { try JSONDecoder().decode(Model.self, from: Data(json.utf8)) },
        { try read(ByHand<Model>.self, json) },
    ]
}

private class EmptyBase: SmartCodableX { required init() {} }
private final class Raft: EmptyBase { var logs = 1 }
private class Craft: SmartCodableX {
    var id = 0
    required init() {}
}
private final class Boat: Craft { var hulls = 1 }
@SmartModel private class Animal { var name = "" }
private final class Bird: Animal { var wings = 2 }

private var cents: FastTransformer<Double, Int> { FastTransformer { $0.flatMap { $0 < 0 ? nil : Double($0) / 100 } } }
@SmartModel private struct Priced { @SmartField(transformer: cents) var price: Double? }
private struct PricedX: SmartCodableX {
    var price: Double?
    static func mappingForValue() -> [SmartValueTransformer]? { [CodingKeys.price <--- cents] }
}
@SmartModel private struct Linked { @SmartField(transformer: SmartURLTransformer(prefix: "https://")) let url: URL }

private struct Mapped: SmartCodableX, Equatable {
    var id = 0
    @SmartKey("nick") var name = ""
    static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.id <--- "user_id"] }
}
@SmartModel private struct Limited { var limit: Int? = 7 }
@SmartModel private struct Inner { var id = 0 }
@SmartModel private struct MaybeFlat {
    var name = ""
    @SmartField(flat: true) var inner: Inner?
}
@SmartModel private struct Clashing {
    var id = 1
    @SmartField(flat: true) var inner = Inner()
}
private struct InnerX: SmartCodableX { var id = 0 }
private struct ClashingX: SmartCodableX {
    var id = 1
    @SmartFlat var inner = InnerX()
}
@SmartModel private struct Point {
    @SmartField("coords.0") let x: Int
    @SmartField("coords.1") let y: Int
}
@SmartModel private struct Typed { @SmartField("@odata\\.type") let type: String }
@SmartModel(keys: .snakeCase) private struct Gallery { let imageURLs: [String] }
@SmartModel private struct Open {
    var count: Int?
    @SmartField(ignored: true) var token = ""
    @SmartExtras var extras = SmartObject()
}
private struct OpenX: SmartCodableX {
    var count: Int?
    @SmartIgnored var token = ""
    @SmartExtras var extras = SmartObject()
}
private struct Theme: SmartCodableX { @SmartHexColor var tint: ColorObject? }

extension Row {
    /// A row whose text every one of the types has to write back as it came.
    private init(rewriting json: String, as types: any Codable.Type...) {
        self.init("\(json) is written back", gives: json) { try types.map { try written(read($0, json)) } }
    }

    static let declarations: [Row] = [
        Row(
            "validate() runs however a model is read", failsWith: "Refused",
            attempts: [
                everyWayToRead(Checked.self), everyWayToRead(CheckedX.self), everyWayToRead(CheckedClass.self),
                everyWayToRead(CheckedObject.self), everyWayToRead(CheckedSubclass.self),
                everyWayToRead(CheckedUnion.self),
            ].flatMap { $0 }),
        Row(
            "an unmarked subclass", failsWith: "Boat", "@SmartSubclass",
            attempts: [
                { try read(Boat.self, #"{"id":1}"#) }, { try written(Boat()) }, { try written([Boat() as Craft]) },
                { try updated(Boat(), "{}") },
            ]),
        Row(
            "an unmarked subclass of an empty class", failsWith: "Raft", "@SmartModel",
            attempts: [{ try read(Raft.self, "{}") }, { try written(Raft()) }]),
        Row(
            "an unmarked subclass of a declared class", failsWith: "Bird", "@SmartModel",
            attempts: [{ try read(Bird.self, "{}") }, { try written(Bird()) }]),
        Row("a transformer's input is converted", gives: 12.5) {
            [try read(Priced.self, #"{"price":"1250"}"#).price, try read(PricedX.self, #"{"price":"1250"}"#).price]
        },
        Row("a transformer's refusal stands", gives: nil) { [try read(Priced.self, #"{"price":-5}"#).price] },
        Row("a prefix is not put before a scheme", gives: "http://a.example/x") {
            [try read(Linked.self, #"{"url":"http://a.example/x"}"#).url.absoluteString]
        },
        Row("a class is updated in place", gives: true) {
            let (animal, craft) = (Animal(), Craft())
            return [
                try updated(animal, #"{"name":"a"}"#) === animal, animal.name == "a",
                try updated(craft, #"{"id":2}"#) === craft, craft.id == 2,
            ]
        },
    ]

    static let writing: [Row] = [
        Row("own names read back", gives: Mapped(id: 8, name: "a")) {
            [try read(Mapped.self, written(Mapped(id: 8, name: "a")))]
        },
        Row("own names count for nothing beside another key", gives: 0) {
            [try read(Mapped.self, #"{"id":8,"kind":"a"}"#).id]
        },
        Row(rewriting: #"{"limit":null}"#, as: Limited.self),
        Row(rewriting: #"{"name":"a"}"#, as: MaybeFlat.self),
        Row(
            "a flat member has its parent's key", failsWith: "'id'",
            attempts: [{ try written(Clashing()) }, { try written(ClashingX()) }]),
        Row(rewriting: #"{"coords":[3,4]}"#, as: Point.self),
        Row(rewriting: #"{"@odata.type":"a"}"#, as: Typed.self),
        Row(rewriting: #"{"image_urls":["a"]}"#, as: Gallery.self),
        Row("a schema has the key that is written", gives: true) {
            [try SmartSchema(Gallery.self).value["required"] == ["image_urls"]]
        },
        Row(rewriting: #"{"count":"many"}"#, as: Open.self, OpenX.self),
        Row("what is sent for an ignored property is not written", gives: "{}") {
            [
                try written(read(Open.self, #"{"token":"secret"}"#)),
                try written(read(OpenX.self, #"{"token":"secret"}"#)),
            ]
        },
        Row("a colour keeps its alpha", gives: #"{"tint":"FF880080"}"#) {
            [try written(read(Theme.self, ##"{"tint":"#FF880080"}"##))]
        },
        Row(
            "a transformer that only reads", failsWith: "price", "toJSON",
            attempts: [{ try written(Priced(price: 12.5)) }]),
    ]
}
