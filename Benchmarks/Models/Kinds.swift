/// The baselines for classes and unions: what one writes for Foundation, by hand where Swift synthesizes nothing.
enum Kinds {
    final class Product: Codable, Equatable, @unchecked Sendable {
        let id: Int
        let name: String
        let price: Double
        let isInStock: Bool
        let tags: [String]

        init(id: Int, name: String, price: Double, isInStock: Bool, tags: [String]) {
            (self.id, self.name, self.price, self.isInStock, self.tags) = (id, name, price, isInStock, tags)
        }

        static func == (left: Product, right: Product) -> Bool {
            (left.id, left.name, left.price, left.isInStock, left.tags)
                == (right.id, right.name, right.price, right.isInStock, right.tags)
        }
    }

    class Vehicle: Codable {
        let id: Int
        let plate: String

        init(id: Int, plate: String) { (self.id, self.plate) = (id, plate) }
    }

    final class Van: Vehicle, Equatable, @unchecked Sendable {
        private enum CodingKeys: CodingKey { case seats, load, owner }

        let seats: Int
        let load: Double
        let owner: String

        init(id: Int, plate: String, seats: Int, load: Double, owner: String) {
            (self.seats, self.load, self.owner) = (seats, load, owner)
            super.init(id: id, plate: plate)
        }

        required init(from decoder: any Decoder) throws {
            let object: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
            seats = try object.decode(Int.self, forKey: .seats)
            load = try object.decode(Double.self, forKey: .load)
            owner = try object.decode(String.self, forKey: .owner)
            try super.init(from: decoder)
        }

        override func encode(to encoder: any Encoder) throws {
            try super.encode(to: encoder)
            var object: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
            try object.encode(seats, forKey: .seats)
            try object.encode(load, forKey: .load)
            try object.encode(owner, forKey: .owner)
        }

        static func == (left: Van, right: Van) -> Bool {
            (left.id, left.plate, left.seats, left.load, left.owner)
                == (right.id, right.plate, right.seats, right.load, right.owner)
        }
    }

    struct Quote: Model {
        let text: String
        let author: String
    }

    struct Picture: Model {
        let source: String
        let width: Int
        let height: Int
    }

    /// `{"kind":"quote","text":…}`, which both kinds of union read.
    enum Block: Model {
        case quote(Quote)
        case picture(Picture)

        private enum CodingKeys: CodingKey { case kind }

        init(from decoder: any Decoder) throws {
            let kind: String = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .kind)
            self = kind == "quote" ? .quote(try Quote(from: decoder)) : .picture(try Picture(from: decoder))
        }

        func encode(to encoder: any Encoder) throws {
            var object: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
            switch self {
            case .quote(let quote):
                try object.encode("quote", forKey: .kind)
                try quote.encode(to: encoder)
            case .picture(let picture):
                try object.encode("picture", forKey: .kind)
                try picture.encode(to: encoder)
            }
        }
    }
}
