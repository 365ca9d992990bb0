import SmartMacros

// The races compare these through what they write, so a class only has to know itself.
extension Declared {
    @SmartModel final class Product: Equatable, @unchecked Sendable {
        let id: Int
        let name: String
        let price: Double
        let isInStock: Bool
        let tags: [String]

        static func == (left: Product, right: Product) -> Bool { left === right }
    }

    @SmartModel class Vehicle {
        let id: Int
        let plate: String
    }

    @SmartModel final class Van: Vehicle, Equatable, @unchecked Sendable {
        let seats: Int
        let load: Double
        let owner: String

        static func == (left: Van, right: Van) -> Bool { left === right }
    }

    @SmartModel struct Ticket: Equatable, Sendable {
        enum State: String, Codable { case open, assigned, blocked, resolved, closed }
        enum Priority: Int, Codable { case low, normal, high, urgent }
        enum Area: String, Codable { case billing, delivery, account, returns }

        let id: Int
        let state: State
        let priority: Priority
        let area: Area
        let history: [State]
    }

    @SmartModel struct Note: Equatable, Sendable {
        let id: Int
        let title: String
        let body: String
    }

    @SmartModel(dates: .iso8601) struct Issue: Equatable, Sendable {
        enum State: String, Codable { case open, closed, draft }

        let id: Int
        let title: String
        let state: State
        let link: URL?
        let createdAt: Date
        let closedAt: Date?
        let assignee: String?
        let comments: Int
        let isLocked: Bool
    }

    @SmartModel struct Host: Equatable, Sendable {
        let name: String
        let labels: [String: String]
        let counters: [String: Int]
    }

    @SmartModel struct Quote: Equatable, Sendable {
        let text: String
        let author: String
    }

    @SmartModel struct Picture: Equatable, Sendable {
        let source: String
        let width: Int
        let height: Int
    }

    @SmartUnion(tag: "kind") enum Block: Equatable, Sendable {
        case quote(Quote)
        case picture(Picture)
    }

    @SmartUnion(tag: "kind") enum LabelledBlock: Equatable, Sendable {
        case quote(text: String, author: String)
        case picture(source: String, width: Int, height: Int)
    }
}
