import Foundation

extension Generator {
    func product() -> Kinds.Product {
        Kinds.Product(
            id: int(1...999_999), name: words(1...3), price: Double(int(100...99_999)) / 100, isInStock: chance(80),
            tags: several(1...3) { word() })
    }

    func van() -> Kinds.Van {
        Kinds.Van(
            id: int(1...999_999), plate: word(7...7), seats: int(2...9), load: Double(int(500...3500)) / 10,
            owner: words(2...2))
    }

    func issue(hasLink: Bool) -> Issue {
        let state: Issue.State = pick(Issue.State.allCases)
        return Issue(
            id: int(1...99_999_999), title: words(3...9), state: state,
            link: hasLink ? URL(string: url(parts: 2)) : nil,
            createdAt: date(), closedAt: state == .closed ? date() : nil, assignee: chance(60) ? word() : nil,
            comments: int(0...40), isLocked: chance(5))
    }

    func host() -> Host {
        Host(
            name: word(), labels: Dictionary(several(2...6) { (word(), word()) }) { first, _ in first },
            counters: Dictionary(several(2...8) { (word(), int(0...99_999)) }) { first, _ in first })
    }

    func block() -> Kinds.Block {
        chance(50)
            ? .quote(Kinds.Quote(text: words(3...8), author: words(2...2)))
            : .picture(Kinds.Picture(source: url(parts: 1), width: int(16...4096), height: int(16...4096)))
    }
}
