import Foundation
import SmartCompat
import Testing

/// What holds for every model and document.
@Suite struct PropertyTests {
    struct Item: SmartCodableX, Equatable {
        var count = -7
        var weight = -7.5
        var isNew = true
    }

    struct Shop: SmartCodableX, Equatable {
        enum Tier: Int, SmartCaseDefaultable { case none, gold, silver }

        var id: UInt64 = 7
        var name = "unnamed"
        @SmartKey("place.city") var city = "nowhere"
        var rank: Int8? = 7
        var price: Decimal = 7
        var ratio: Float = 7
        var tier = Tier.none
        var logo = Data([7])
        var site: URL?
        var main = Item()
        var items: [Item] = []
        var stock: [String: Item] = [:]
        @SmartFlat var flat = Item()

        static func mappingForKey() -> [SmartKeyTransformer]? {
            [CodingKeys.id <--- ["shop_id", "id"], CodingKeys.name <--- "place.name"]
        }

        static func draw(_ dice: inout Dice) -> Shop {
            func item() -> Item { Item(count: .draw(&dice), weight: .draw(&dice), isNew: .draw(&dice)) }
            var shop = Shop()
            (shop.main, shop.flat, shop.items, shop.stock) = (item(), item(), [item(), item()], ["a.b": item()])
            (shop.id, shop.name, shop.city, shop.rank) = (.draw(&dice), .draw(&dice), .draw(&dice), Int8?.draw(&dice))
            (shop.price, shop.ratio, shop.logo, shop.site) = (
                .draw(&dice), .draw(&dice), .draw(&dice), URL?.draw(&dice)
            )
            shop.tier = dice.pick(Tier.allCases)
            return shop
        }

        func tree() throws -> SmartValue {
            try SmartValue(parsing: toJSONString(useMappedKeys: true, options: [.explicitNulls]) ?? "")
        }
    }

    struct Times: SmartCodableX {
        var plain = Date.distantPast
        @SmartDate(encodeFormat: .iso8601) var text: Date? = nil
    }

    struct Parcel: Convertible, Equatable {
        var id: UInt64 = 7
        var name = "unnamed"
        var weight = 7.0
        var price: Decimal = 7
        var sizes: [String: [Int]] = [:]
        var inner: [Parcel] = []

        static func draw(_ dice: inout Dice) -> Parcel {
            Parcel(
                id: .draw(&dice), name: .draw(&dice), weight: .draw(&dice), price: .draw(&dice), sizes: .draw(&dice),
                inner: dice.below(2) == 0 ? [] : [.draw(&dice)])
        }
    }

    private let exact: Set<SmartDecodingOption> = [.ignoreNull(false)]

    @Test func everyFormOfInputGivesTheModelThatWasEncoded() throws {
        var dice = Dice(seed: 1)
        for _ in 0..<60 * scale {
            let shop = Shop.draw(&dice)
            let tree = try shop.tree()
            #expect(Shop.deserialize(from: try tree.jsonData(), options: exact) == shop)
            #expect(Shop.deserialize(from: try tree.jsonString(), options: exact) == shop)
            #expect(Shop.deserialize(from: tree.scrambled(&dice), options: exact) == shop)
            let dictionary = shop.toDictionary(useMappedKeys: true, options: [.explicitNulls])
            #expect(Shop.deserialize(from: dictionary, options: exact) == shop)
        }
    }

    @Test(arguments: ["0.24937720378061455", "-217539971677022.21", "9.000000000000001"])
    func aDictionaryKeepsEveryDigitOfADecimal(text: String) throws {
        var shop = Shop()
        shop.price = try #require(Decimal(string: text))
        #expect(Shop.deserialize(from: shop.toDictionary())?.price == shop.price)
    }

    @Test func convertibleGivesTheModelThatWasWritten() throws {
        var dice = Dice(seed: 2)
        for _ in 0..<60 * scale {
            let parcel = Parcel.draw(&dice)
            let text = parcel.kj.JSONString()
            #expect(text.kj.model(Parcel.self) == parcel)
            #expect(Data(try SmartValue(parsing: text).scrambled(&dice).utf8).kj.model(Parcel.self) == parcel)
            #expect(parcel.kj.JSONObject().kj.model(Parcel.self) == parcel)
        }
    }

    @Test func datesSurviveToTheMicrosecond() throws {
        var dice = Dice(seed: 3)
        for _ in 0..<200 * scale {
            let date = Date.draw(&dice)
            var times = Times()
            (times.plain, times.text) = (date, date)
            let read = try #require(Times.deserialize(from: times.toJSONString()))
            #expect(abs(read.plain.timeIntervalSince(date)) < 1e-6)
            #expect(abs(try #require(read.text).timeIntervalSince(date)) < 1e-6)
        }
    }

    @Test func damageStaysInItsFieldAndIsReportedThere() throws {
        var dice = Dice(seed: 4)
        let decoder = SmartJSONDecoder()
        var initial = Shop()
        (initial.items, initial.stock) = ([Item(), Item()], ["a.b": Item()])
        let initialTree = try initial.tree()
        for _ in 0..<150 * scale {
            var shop = Shop.draw(&dice)
            (shop.rank, shop.site) = (1, URL.draw(&dice))
            let tree = try shop.tree()
            let path = dice.pick(tree.allPaths.filter { tree[path: SmartPath($0)]?.allPaths.count == 1 })
            let damaged = try #require(tree.replacing(path, with: dice.pick([nil, .null, [1], ["a": 1]])))
            let (read, report) = try decoder.decodeWithReport(Shop.self, from: damaged.jsonData())
            #expect(try read.tree() == tree.replacing(path, with: initialTree[path: SmartPath(path)]), "\(damaged)")
            #expect(report.diagnostics.map(\.path) == [SmartPath(path)], "\(damaged)")
        }
    }
}
