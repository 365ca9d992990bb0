/// `People` whose scalars may be absent, null or of another type.
///
/// It writes the dirty document, and lets Foundation read one. The repairs are spelled out here, apart from the
/// library, to give the result that a tolerant decoder is checked against.
struct LoosePeople: Codable {
    var id: Int
    var jsonrpc: String
    var total: Int
    var result: [LoosePerson]

    var repaired: People { People(id: id, jsonrpc: jsonrpc, total: total, result: result.map(\.repaired)) }
}

struct LoosePerson: Codable {
    var id: LooseScalar?
    var avatar: LooseScalar?
    var age: LooseScalar?
    var admin: LooseScalar?
    var name: LooseScalar?
    var company: LooseScalar?
    var phone: LooseScalar?
    var email: LooseScalar?
    var birthDate: LooseScalar?
    var friends: [LooseFriend]
    var field: LooseScalar?

    var repaired: Person {
        Person(
            id: id.int, avatar: avatar.string, age: age.int, admin: admin.bool, name: name.string,
            company: company.string, phone: phone.string, email: email.string, birthDate: birthDate.string,
            friends: friends.map(\.repaired), field: field.string)
    }
}

struct LooseFriend: Codable {
    var id: LooseScalar?
    var name: LooseScalar?
    var phone: LooseScalar?

    var repaired: Friend { Friend(id: id.int, name: name.string, phone: phone.string) }
}

enum LooseScalar: Codable {
    case null
    case bool(Bool)
    case int(Int)
    case string(String)

    init(from decoder: any Decoder) throws {
        let container: any SingleValueDecodingContainer = try decoder.singleValueContainer()
        if let text = try? container.decode(String.self) {
            self = .string(text)
        } else if let number = try? container.decode(Int.self) {
            self = .int(number)
        } else {
            self = container.decodeNil() ? .null : .bool(try container.decode(Bool.self))
        }
    }

    func encode(to encoder: any Encoder) throws {
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .bool(let value): try container.encode(value)
        case .int(let value): try container.encode(value)
        case .string(let value): try container.encode(value)
        }
    }
}

/// What cannot be converted gives the initial value that `Person` and `Friend` declare.
extension Optional where Wrapped == LooseScalar {
    fileprivate var int: Int {
        switch self {
        case .int(let number): number
        case .string(let text): Int(text) ?? 0
        default: 0
        }
    }

    fileprivate var string: String {
        switch self {
        case .string(let text): text
        case .int(let number): String(number)
        default: ""
        }
    }

    fileprivate var bool: Bool {
        switch self {
        case .bool(let flag): flag
        case .int(let number): number == 1
        default: false
        }
    }
}
