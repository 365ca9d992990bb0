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

    func block() -> Kinds.Block {
        chance(50)
            ? .quote(Kinds.Quote(text: words(3...8), author: words(2...2)))
            : .picture(Kinds.Picture(source: url(parts: 1), width: int(16...4096), height: int(16...4096)))
    }
}
