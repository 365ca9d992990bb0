import SmartCompat

/// `Person` with one of `Convertible`'s hooks.
protocol HookedPerson: Convertible {
    /// The same record, with the hook's effect undone, so that a hook that did not run fails the check.
    var person: Person { get }
}

struct HookedPeople<Member: HookedPerson>: Convertible {
    var id: Int = 0
    var jsonrpc: String = ""
    var total: Int = 0
    var result: [Member] = []

    var people: People { People(id: id, jsonrpc: jsonrpc, total: total, result: result.map(\.person)) }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Its hook is asked once per property.
struct KeyHookPerson: HookedPerson {
    var id: Int = 0
    var avatar: String = ""
    var age: Int = 0
    var admin: Bool = false
    var name: String = ""
    var employer: String = ""
    var phone: String = ""
    var email: String = ""
    var birthDate: String = ""
    var friends: [Friend] = []
    var field: String = ""

    var person: Person {
        Person(
            id: id, avatar: avatar, age: age, admin: admin, name: name, company: employer, phone: phone, email: email,
            birthDate: birthDate, friends: friends, field: field)
    }

    func kj_modelKey(from property: Property) -> any ModelPropertyKey {
        property.name == "employer" ? "company" : property.name
    }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Its hook sees every value of every instance.
struct ValueHookPerson: HookedPerson {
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

    var person: Person {
        Person(
            id: id, avatar: avatar, age: age - 1, admin: admin, name: name, company: company, phone: phone,
            email: email, birthDate: birthDate, friends: friends, field: field)
    }

    func kj_modelValue(from jsonValue: Any?, _ property: Property) -> Any? {
        property.name == "age" ? (jsonValue as? Int).map { $0 + 1 } : jsonValue
    }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Its hook gets each whole object as a dictionary.
struct FinishHookPerson: HookedPerson {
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

    var person: Person {
        Person(
            id: id, avatar: avatar, age: age - 1, admin: admin, name: name, company: company, phone: phone,
            email: email, birthDate: birthDate, friends: friends, field: field)
    }

    mutating func kj_didConvertToModel(from json: [String: Any]) { if json["age"] != nil { age += 1 } }
}
