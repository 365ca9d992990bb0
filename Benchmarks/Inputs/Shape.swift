import Foundation
import SmartCodable

/// A kind of document: the model that it fills, and how to make one.
enum Shape: String {
    case people, airports, twitter, person, canada
    case message = "200-byte message"
    case pretty = "pretty-printed"
    case escaped = "escaped strings"
    case nonASCII = "non-ASCII strings"
    case dates = "ISO 8601 dates"
    case enums
    case plain = "plain Codable"
    case snakeCase = "snake case"
    case long, wide, deep
    case integers
    case classes, subclasses
    case modelUnions = "unions of models"
    case labelledUnions = "unions with labels"
    case lateTags = "unions with the tag last"
    case issues = "enums, dates and optionals"
    case linkedIssues = "the same with a URL"
    case dictionaries
    case shuffled = "shuffled keys"

    /// The shapes that the corpus has a file for.
    static let main: [Shape] = [.people, .airports, .twitter, .person, .canada]
    static let special: [Shape] = [.message, .pretty, .escaped, .nonASCII, .dates, .enums, .plain, .snakeCase]
    /// The shapes that only `@SmartModel` and `@SmartUnion` race on.
    static let kinds: [Shape] = [
        .classes, .subclasses, .modelUnions, .labelledUnions, .lateTags, .issues, .linkedIssues, .dictionaries,
        .shuffled,
    ]
    static let scalable: [Shape] = [.long, .wide, .deep]

    var model: any Model.Type {
        switch self {
        case .people, .pretty, .long, .shuffled: People.self
        case .airports: [Airport].self
        case .twitter: Timeline.self
        case .person: Person.self
        case .canada: Outline.self
        case .message: Message.self
        case .escaped, .nonASCII: [Note].self
        case .dates: [Booking].self
        case .enums: [Ticket].self
        case .plain: PlainPeople.self
        case .snakeCase: [Order].self
        case .wide: [String: Int].self
        case .deep: [Branch].self
        case .integers: [Int].self
        case .classes: [Kinds.Product].self
        case .subclasses: [Kinds.Van].self
        case .modelUnions, .labelledUnions, .lateTags: [Kinds.Block].self
        case .issues, .linkedIssues: [Issue].self
        case .dictionaries: [Host].self
        }
    }

    var style: CodingStyle {
        switch self {
        case .pretty: .pretty
        case .dates, .issues, .linkedIssues: .iso8601
        case .snakeCase: .snakeCase
        default: .standard
        }
    }

    /// A seeded document. The scalable shapes are about 100 kB times `scale`.
    func generate(scale: Int = 1) throws -> Data {
        let random: Generator = Generator()
        switch self {
        case .people, .pretty, .plain: return try text(of: random.people(1000))
        case .airports: return try text(of: random.several(1000...1000, random.airport))
        case .twitter: return try text(of: random.timeline())
        case .person: return try text(of: random.person(1))
        case .canada: return try text(of: random.outline())
        case .message: return try text(of: random.message())
        case .escaped:
            return Shape.ascii(try text(of: random.several(1000...1000) { random.note(needsEscapes: true) }))
        case .nonASCII: return try text(of: random.several(1000...1000) { random.note(needsEscapes: false) })
        case .dates: return try text(of: random.several(2000...2000, random.booking))
        case .enums: return try text(of: random.several(2000...2000, random.ticket))
        case .snakeCase: return try text(of: random.several(1000...1000, random.order))
        case .integers: return try text(of: random.several(5000...5000) { random.int(0...999_999) })
        case .classes: return try text(of: random.several(2000...2000, random.product))
        case .subclasses: return try text(of: random.several(2000...2000, random.van))
        case .modelUnions, .labelledUnions: return try text(of: random.several(2000...2000, random.block))
        case .lateTags: return try Layout.reversed(Shape.modelUnions.generate())
        case .issues, .linkedIssues:
            return try text(of: random.several(1500...1500) { random.issue(hasLink: self == .linkedIssues) })
        case .dictionaries: return try text(of: random.several(1000...1000, random.host))
        case .shuffled: return try Layout.shuffled.applied(to: Shape.people.generate())
        case .long: return try text(of: random.people(220 * scale))
        case .wide:
            let members: [String] = (0..<4000 * scale).map {
                "\"\(random.word())\(1_000_000 + $0)\":\(random.int(0...99_999_999))"
            }
            return Data("{\(members.joined(separator: ","))}".utf8)
        case .deep: return try text(of: random.several(660...660) { random.chain(length: 4 * scale) })
        }
    }

    /// Our encoder writes the inputs because it keeps keys in order, as servers do; Foundation's shuffles them anew in
    /// each process. What the text means is still decided by Foundation's decoder.
    func text(of value: some Encodable) throws -> Data {
        let encoder: SmartJSONEncoder = SmartJSONEncoder()
        let isIndented: Bool = [.pretty, .airports, .twitter].contains(self)
        encoder.outputFormatting = isIndented ? [.withoutEscapingSlashes, .prettyPrinted] : .withoutEscapingSlashes
        if self == .twitter { encoder.smartOptions = [.explicitNulls] }
        if style == .iso8601 { encoder.dateEncodingStrategy = .iso8601 }
        if style == .snakeCase { encoder.keyEncodingStrategy = .convertToSnakeCase }
        return try encoder.encode(value)
    }

    /// The same JSON with everything beyond ASCII as `\u` escapes.
    private static func ascii(_ json: Data) -> Data {
        var result: [UInt8] = []
        for unit in String(decoding: json, as: UTF8.self).utf16 {
            if unit < 0x80 {
                result.append(UInt8(unit))
            } else {
                // The leading 1 keeps the zeros that follow it.
                result += "\\u".utf8
                result += String(0x10000 + Int(unit), radix: 16).utf8.dropFirst()
            }
        }
        return Data(result)
    }
}
