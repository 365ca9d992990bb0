import SmartCodable

/// A page of user records: short strings, some of them not ASCII.
struct People: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var jsonrpc: String = ""
    var total: Int = 0
    var result: [Person] = []
}

struct Person: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var avatar: String = ""
    var age: Int = 0
    var admin: Bool = false
    var name: String = ""
    var company: String = ""
    var phone: String = ""
    var email: String = ""
    var birthDate: String = ""
    var friends: [Friend] = []
    var field: String = ""
}

struct Friend: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var name: String = ""
    var phone: String = ""
}
