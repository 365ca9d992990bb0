import Foundation
import SmartCompat

/// A model with every kind of mapping and wrapper.
final class Order: SmartCodableX {
    struct Line: SmartCodableX, SmartValidatable {
        @SmartRequired var sku: String = ""
        var count: UInt8 = 1
        var price: Decimal = 0

        func validate() throws { if count == 0 { throw BrokenInvariant(description: "an empty line") } }
    }

    struct Address: SmartCodableX {
        var street: String = "none"
        var floor: Int?
    }

    enum Size: Int, SmartCaseDefaultable, ConvertibleEnum {
        case small = 1
        case large
    }

    var id: Int64 = -1
    @SmartKey("meta.title", "heading") var title: String = "untitled"
    var lines: [Line] = []
    var size: Size = .small
    var ratio: Float? = 1
    var parent: Order?
    var plain: PlainRecord.Part?
    var blob: Data?
    var link: URL?
    @SmartFlat var address: Address = Address()
    @SmartAny var extra: [String: Any] = [:]
    @SmartIgnored var secret: Int = 9
    @SmartHexColor var tint: ColorObject?
    @SmartCompact.Array var scores: [Double] = []
    @SmartCompact.Dictionary var tags: [Int: Bool] = [:]
    @Default<Int> var level: Int

    static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.id <--- ["order_id", "id"]] }
    static func mappingForValue() -> [SmartValueTransformer]? { [CodingKeys.blob <--- SmartDataTransformer()] }
}

struct Diary: SmartCodableX {
    var days: [Date] = []
    @SmartDate var seen: Date?
    @SmartDate(encodeFormat: .iso8601) var iso: Date? = nil
    @SmartDate(encodeFormat: .timestampMilliseconds) var stamp: Date? = nil
}

/// A type that knows nothing of this package.
struct PlainRecord: Codable, Equatable {
    struct Part: Codable {
        var name: String
        var grid: [[Int]]
    }

    enum Shape: Codable, Equatable {
        case dot
        case box(side: UInt16)
    }

    /// Finds the kind of a value by trying each.
    enum Anything: Codable, Equatable {
        case flag(Bool)
        case integer(Int)
        case fraction(Double)
        case text(String)
        case list([Anything?])
        case table([String: Anything?])

        init(from decoder: any Decoder) throws {
            let value: any SingleValueDecodingContainer = try decoder.singleValueContainer()
            let readers: [() throws -> Anything] = [
                { .flag(try value.decode(Bool.self)) }, { .integer(try value.decode(Int.self)) },
                { .fraction(try value.decode(Double.self)) }, { .text(try value.decode(String.self)) },
                { .list(try value.decode([Anything?].self)) },
            ]
            for read in readers {
                guard let found = try? read() else { continue }
                self = found
                return
            }
            self = .table(try value.decode([String: Anything?].self))
        }

        func encode(to encoder: any Encoder) throws {
            var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
            switch self {
            case .flag(let value): try container.encode(value)
            case .integer(let value): try container.encode(value)
            case .fraction(let value): try container.encode(value)
            case .text(let value): try container.encode(value)
            case .list(let value): try container.encode(value)
            case .table(let value): try container.encode(value)
            }
        }
    }

    var name: String
    var smallCount: Int8?
    var ratio: Float?
    var money: Decimal?
    var day: Date?
    var blob: Data?
    var grid: [[Int]]?
    var set: Set<UInt>?
    var byID: [String: String]?
    var shape: Shape?
    var any: Anything?
    var children: [PlainRecord]?
}

final class Crate: Convertible {
    var count: Int16 = 1
    var flag: Bool = false
    var name: String?
    var label: String = "none"
    var ratio: Double = 0
    var money: Decimal?
    var size: Order.Size = .small
    var next: Crate?
    var items: [Crate] = []
    var table: [String: [Int]] = [:]
    var any: Any?

    // swift-format-ignore: AlwaysUseLowerCamelCase
    func kj_modelKey(from property: Property) -> any ModelPropertyKey {
        property.name == "label" ? ["box.label", "items.0.name"] : property.name
    }
}
