import Foundation

extension Generator {
    func people(_ count: Int) -> People {
        People(id: 1, jsonrpc: "2.0", total: count, result: (1...count).map(person))
    }

    func person(_ id: Int) -> Person {
        Person(
            id: id, avatar: "pictures/\(word()).png", age: int(18...70), admin: chance(50),
            name: words(2...2, in: .cyrillic), company: word(6...10), phone: "+" + digits(11),
            email: "\(word())@\(word()).example", birthDate: dateText(),
            friends: (1...3).map { Friend(id: $0, name: words(2...2, in: .cyrillic), phone: "+" + digits(11)) },
            field: words(2...2))
    }

    func dateText() -> String {
        let time: String = "\(int(10...23)):\(int(10...59)):\(int(10...59))"
        return "\(pick(["Tue", "Fri"])), \(int(10...28)) \(pick(["Mar", "Oct"])) \(int(1970...2020)) \(time) GMT"
    }

    /// The same people with a fifth of their scalars removed, nulled or given another type, in equal parts.
    func damage(_ people: People) -> LoosePeople {
        let result: [LoosePerson] = people.result.map { person in
            LoosePerson(
                id: damage(person.id), avatar: damage(person.avatar), age: damage(person.age),
                admin: damage(.bool(person.admin), retyped: .int(person.admin ? 1 : 0)), name: damage(person.name),
                company: damage(person.company), phone: damage(person.phone), email: damage(person.email),
                birthDate: damage(person.birthDate),
                friends: person.friends.map {
                    LooseFriend(id: damage($0.id), name: damage($0.name), phone: damage($0.phone))
                }, field: damage(person.field))
        }
        return LoosePeople(id: people.id, jsonrpc: people.jsonrpc, total: people.total, result: result)
    }

    private func damage(_ number: Int) -> LooseScalar? { damage(.int(number), retyped: .string(String(number))) }

    private func damage(_ text: String) -> LooseScalar? { damage(.string(text), retyped: .int(int(1...999_999))) }

    private func damage(_ value: LooseScalar, retyped: LooseScalar) -> LooseScalar? {
        chance(20) ? pick([nil, .null, retyped]) : value
    }

    func airport() -> Airport {
        Airport(
            name: words(1...2) + " Airport", iata: word(3...3).uppercased(), icao: word(4...4).uppercased(),
            coordinates: [double(-180...180), double(-90...90)],
            runways: several(1...(chance(60) ? 1 : 3)) {
                Runway(
                    direction: "\(digits(2))/\(digits(2))", distance: int(400...4000),
                    surface: pick(["asphalt", "concrete", "grass", "gravel"]))
            })
    }

    func outline() -> Outline {
        let rings: [[[Double]]] = several(240...240) { several(10...220) { [double(-140 ... -50), double(40...85)] } }
        let feature: Feature = Feature(
            type: "Feature", properties: FeatureProperties(name: word()),
            geometry: Geometry(type: "Polygon", coordinates: rings))
        return Outline(type: "FeatureCollection", features: [feature])
    }

    func message() -> Message {
        Message(
            id: int(100_000...999_999), channel: word(8...8), sender: word(10...10),
            text: several(9...9) { word(7...7) }.joined(separator: " "), sentAt: 1_700_000_000.25, isRead: true,
            tags: [word(5...5), word(5...5)])
    }

    /// Text in several scripts; with `needsEscapes`, also quotes, backslashes and control characters.
    func note(needsEscapes: Bool) -> Note {
        let separators: [String] = needsEscapes ? [" ", "\n", "\t", "\"", "\\"] : [" "]
        let scripts: [Script] = (needsEscapes ? [.latin, .latin, .latin, .latin] : []) + [.cyrillic, .kana, .emoji]
        let body: [String] = several(10...30) { word(in: pick(scripts)) + pick(separators) }
        return Note(id: int(1...99_999), title: words(1...3, in: pick(scripts)), body: body.joined())
    }

    func date() -> Date { Date(timeIntervalSince1970: Double(int(1_000_000_000...2_000_000_000))) }

    func booking() -> Booking { Booking(id: int(1...99_999), created: date(), starts: date(), ends: date()) }

    func ticket() -> Ticket {
        Ticket(
            id: int(1...99_999), state: pick(Ticket.State.allCases), priority: pick(Ticket.Priority.allCases),
            area: pick(Ticket.Area.allCases), history: several(1...4) { pick(Ticket.State.allCases) })
    }

    func order() -> Order {
        Order(
            orderId: int(1...999_999), customerName: words(2...2), shippingAddress: words(3...5),
            postalCode: digits(5), itemCount: int(1...12), totalPrice: Double(int(100...99_999)) / 100,
            isGiftWrapped: chance(20), trackingNumber: digits(14))
    }

    /// A line of `length` nodes, each the only child of the one before.
    func chain(length: Int) -> Branch {
        let branch: Branch = Branch()
        (branch.weight, branch.label, branch.next) = (
            int(100...999), word(), length > 1 ? chain(length: length - 1) : nil
        )
        return branch
    }
}
