// Models as an app wrote them for SmartCodable 6, in Swift 5 mode.

import Foundation
import SmartCodable

struct Account: SmartCodable {
    enum Level: Int, SmartCaseDefaultable {
        case basic = 1
        case silver, gold
    }

    enum Contact: SmartAssociatedEnumerable {
        case none
        case phone(String)

        static var defaultCase: Contact = .none

        func encodeValue() -> Encodable? {
            if case .phone(let number) = self { return number }
            return nil
        }
    }

    struct Address: SmartCodableX {
        var city: String = "unknown"
    }

    var id: Int = 0
    var nickName: String = ""
    var level: Level = .silver
    var contact: Contact = .none
    var joined: Date?
    var avatar: URL?
    var token: Data?
    var isAdmin: Bool = false
    @SmartFlat var address: Address = Address()
    @SmartAny var settings: [String: Any]?
    @SmartIgnored var isSelected: Bool = true
    @SmartIgnored(isEncodable: true) var schema: Int = 6
    @SmartDate(encodeFormat: .timestamp) var seen: Date?
    @SmartHexColor(encodeHexFormat: .rrggbb(.hash)) var colour: ColorObject?
    @SmartCompact.Array var scores: [Int]
    @SmartCompact.Dictionary var labels: [String: String]
    @Trimmed var motto: String = ""

    init() {
        scores = []
        labels = [:]
    }

    static func mappingForKey() -> [SmartKeyTransformer]? {
        [
            CodingKeys.id <--- "uid",
            CodingKeys.nickName <--- ["nick_name", "profile.nick"],
        ]
    }

    static func mappingForValue() -> [SmartValueTransformer]? {
        [
            CodingKeys.contact <--- ContactTransformer(),
            CodingKeys.joined <--- SmartDateTransformer(strategy: .timestampMilliseconds),
            CodingKeys.avatar <--- SmartURLTransformer(prefix: "https://", shouldEncodeURLString: true),
            CodingKeys.token <--- SmartDataTransformer(),
            CodingKeys.isAdmin
                <--- FastTransformer<Bool, String>(
                    fromJSON: { role in role == "admin" }, toJSON: { flag in flag == true ? "admin" : "user" }),
        ]
    }

    mutating func didFinishMapping() { nickName = nickName.uppercased() }
}

struct ContactTransformer: ValueTransformable {
    typealias Object = Account.Contact
    typealias JSON = String

    func transformFromJSON(_ value: Any) -> Account.Contact? { (value as? String).map { .phone($0) } }
    func transformToJSON(_ value: Account.Contact) -> String? { nil }
}

@propertyWrapper
struct Trimmed: PropertyWrapperable, Codable, Hashable {
    var wrappedValue: String
    var finishes = 0

    init(wrappedValue: String) { self.wrappedValue = wrappedValue }
    init(from decoder: Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode(String.self) }
    func encode(to encoder: Encoder) throws { try wrappedValue.encode(to: encoder) }

    static var wrappedSmartDecodableType: SmartDecodable.Type? { nil }
    static func createInstance(with value: Any) -> Trimmed? { (value as? String).map { Trimmed(wrappedValue: $0) } }

    func wrappedValueDidFinishMapping() -> Trimmed? {
        var trimmed = Trimmed(wrappedValue: wrappedValue.trimmingCharacters(in: .whitespaces))
        trimmed.finishes = finishes + 1
        return trimmed
    }
}

class BaseItem: NSObject, SmartCodable {
    var title: String = "untitled"
    @SmartPublished var likes: Int = 0
    @SmartIgnored var history: [String] = []

    enum CodingKeys: String, CodingKey { case title, likes, history }

    required override init() {}
    func didFinishMapping() { history.append("base") }
    class func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.title <--- "name"] }
    class func mappingForValue() -> [SmartValueTransformer]? { nil }
}

class VideoItem: BaseItem {
    var seconds: Int = 30

    enum VideoKeys: String, CodingKey { case seconds }

    required init() { super.init() }

    required init(from decoder: Decoder) throws {
        try super.init(from: decoder)
        seconds = try decoder.container(keyedBy: VideoKeys.self).decode(Int.self, forKey: .seconds)
    }

    override func encode(to encoder: Encoder) throws {
        try super.encode(to: encoder)
        var container = encoder.container(keyedBy: VideoKeys.self)
        try container.encode(seconds, forKey: .seconds)
    }

    override func didFinishMapping() {
        super.didFinishMapping()
        history.append("video")
    }

    override class func mappingForKey() -> [SmartKeyTransformer]? {
        (super.mappingForKey() ?? []) + [VideoKeys.seconds <--- "length"]
    }

    override class func mappingForValue() -> [SmartValueTransformer]? {
        [BaseItem.CodingKeys.title <--- FastTransformer<String, String>(fromJSON: { $0?.lowercased() })]
    }
}

struct Response<T: SmartCodable>: SmartCodable {
    var code: Int = -1
    var data: T?
}

struct Incoming: SmartDecodable {
    var count: Int = 7
}

struct Outgoing: SmartEncodable {
    var pageSize: Int = 20

    mutating func didFinishMapping() {}
    static func mappingForKey() -> [SmartKeyTransformer]? { nil }
    static func mappingForValue() -> [SmartValueTransformer]? { nil }
}

final class AppDecoder: SmartJSONDecoder, @unchecked Sendable {
    override var smartKeyDecodingStrategy: SmartKeyDecodingStrategy {
        get { .fromSnakeCase }
        set {}
    }
}

final class AppEncoder: SmartJSONEncoder, @unchecked Sendable {
    override init() {
        super.init()
        smartKeyEncodingStrategy = .toSnakeCase
        smartDataEncodingStrategy = .base64
    }

    override func encode<T: Encodable>(_ value: T) throws -> Data { try super.encode(["body": value]) }
}
