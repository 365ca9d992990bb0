import SmartCodable

/// `People` with every property under another name than its key.
struct MappedPeople: SmartCodableX, Equatable, Sendable {
    var number: Int = 0
    var version: String = ""
    var count: Int = 0
    var members: [MappedPerson] = []

    static func mappingForKey() -> [SmartKeyTransformer]? {
        [
            CodingKeys.number <--- "id",
            CodingKeys.version <--- "jsonrpc",
            CodingKeys.count <--- "total",
            CodingKeys.members <--- "result",
        ]
    }
}

struct MappedPerson: SmartCodableX, Equatable, Sendable {
    var number: Int = 0
    var picture: String = ""
    var years: Int = 0
    var isAdmin: Bool = false
    var fullName: String = ""
    var employer: String = ""
    var telephone: String = ""
    var mail: String = ""
    var born: String = ""
    var contacts: [MappedFriend] = []
    var remark: String = ""

    static func mappingForKey() -> [SmartKeyTransformer]? {
        [
            CodingKeys.number <--- "id",
            CodingKeys.picture <--- "avatar",
            CodingKeys.years <--- "age",
            CodingKeys.isAdmin <--- "admin",
            CodingKeys.fullName <--- "name",
            CodingKeys.employer <--- "company",
            CodingKeys.telephone <--- "phone",
            CodingKeys.mail <--- "email",
            CodingKeys.born <--- "birthDate",
            CodingKeys.contacts <--- "friends",
            CodingKeys.remark <--- "field",
        ]
    }
}

struct MappedFriend: SmartCodableX, Equatable, Sendable {
    var number: Int = 0
    var fullName: String = ""
    var telephone: String = ""

    static func mappingForKey() -> [SmartKeyTransformer]? {
        [
            CodingKeys.number <--- "id",
            CodingKeys.fullName <--- "name",
            CodingKeys.telephone <--- "phone",
        ]
    }
}

extension People {
    init(_ mapped: MappedPeople) {
        self.init(id: mapped.number, jsonrpc: mapped.version, total: mapped.count)
        result = mapped.members.map { person in
            Person(
                id: person.number, avatar: person.picture, age: person.years, admin: person.isAdmin,
                name: person.fullName, company: person.employer, phone: person.telephone, email: person.mail,
                birthDate: person.born,
                friends: person.contacts.map { Friend(id: $0.number, name: $0.fullName, phone: $0.telephone) },
                field: person.remark)
        }
    }
}
