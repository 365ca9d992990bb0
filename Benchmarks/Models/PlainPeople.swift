/// `People` as types that adopt none of our protocols.
struct PlainPeople: Codable, Equatable, Sendable {
    let id: Int
    let jsonrpc: String
    let total: Int
    let result: [PlainPerson]
}

struct PlainPerson: Codable, Equatable, Sendable {
    let id: Int
    let avatar: String
    let age: Int
    let admin: Bool
    let name: String
    let company: String
    let phone: String
    let email: String
    let birthDate: String
    let friends: [PlainFriend]
    let field: String
}

struct PlainFriend: Codable, Equatable, Sendable {
    let id: Int
    let name: String
    let phone: String
}
