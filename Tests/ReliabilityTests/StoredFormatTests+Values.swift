// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SmartCompat
import Testing

/// Scalars, collections and enums.
extension StoredFormatTests {
    struct Attachment: SmartCodableX, Equatable {
        var bytes = Data([0])
        var link: URL?
        var id: UUID?
        var title = "none"
    }

    @Test func dataLinksAndText() throws {
        let id = UUID(uuidString: "E621E1F8-C36C-495A-93FC-0C247A3E6E5F")
        let link = URL(string: "https://a.example/x%20y/%C3%A9?q=1%2B2&r=%25#top")
        try expectModel(
            Attachment(bytes: Data([0xFB, 0xFF, 0xFE, 0]), link: link, id: id, title: "é😀 \"a\"\\/\n\t\u{1}"),
            #"""
            {"bytes":"+\/\/+AA==","link":"https:\/\/a.example\/x%20y\/%C3%A9?q=1%2B2&r=%25#top",\#
            "id":"E621E1F8-C36C-495A-93FC-0C247A3E6E5F","title":"é😀 \"a\"\\\/\n\t\u0001"}
            """#)
        try expectModel(
            Attachment(bytes: Data(), link: URL(string: "file:///notes/a%20b.txt"), title: ""),
            #"{"bytes":"","link":"file:\/\/\/notes\/a%20b.txt","title":""}"#)
        try expectModel(
            Attachment(bytes: Data([1]), link: URL(string: "../up?x"), title: #"{"a":[1]}"#),
            #"{"bytes":"AQ==","link":"..\/up?x","title":"{\"a\":[1]}"}"#)
    }

    struct Numbers: SmartCodableX, Equatable {
        var signed: [Int64] = []
        var unsigned: UInt64 = 0
        var decimals: [Decimal] = []
        var doubles: [Double] = []
        var floats: [Float] = []
    }

    @Test func numbers() throws {
        let decimals = ["0.1", "-4.35", "1234567890.123456789", "99999999999999999999999999999999999999", "1e-20"]
        let exact = Numbers(
            signed: [.min, .max, 9_007_199_254_740_993], unsigned: .max,
            decimals: try decimals.map { try #require(Decimal(string: $0)) })
        try expectModel(
            exact,
            #"""
            {"signed":[-9223372036854775808,9223372036854775807,9007199254740993],\#
            "unsigned":18446744073709551615,"decimals":[0.1,-4.35,1234567890.123456789,\#
            99999999999999999999999999999999999999,0.00000000000000000001],"doubles":[],"floats":[]}
            """#)
        let rounded = Numbers(
            doubles: [3, 0.1, 0.1 + 0.2, 1e-7, 1e21, .greatestFiniteMagnitude, .leastNonzeroMagnitude],
            floats: [0.1, 16_777_216, .greatestFiniteMagnitude])
        try expectModel(
            rounded,
            #"""
            {"signed":[],"unsigned":0,"decimals":[],"doubles":[3,0.1,0.30000000000000004,1e-07,1e+21,\#
            1.7976931348623157e+308,5e-324],"floats":[0.1,16777216,3.4028235e+38]}
            """#)
        try expectModel(
            Numbers(doubles: [.infinity, -.infinity]),
            writing: [.float(.convertToString(positiveInfinity: "up", negativeInfinity: "down", nan: "none"))],
            reading: [.float(.convertFromString(positiveInfinity: "up", negativeInfinity: "down", nan: "none"))],
            #"{"signed":[],"unsigned":0,"decimals":[],"doubles":["up","down"],"floats":[]}"#)
    }

    enum Day: String, Codable { case mon, tue }
    enum Rank: Int, SmartCaseDefaultable {
        case low = 1
        case top
    }
    enum Slot: String, Codable, CodingKeyRepresentable { case early, late }
    enum Shape: Codable, Equatable {
        case dot
        case circle(radius: Double)
    }

    struct Tables: SmartCodableX, Equatable {
        var byName: [String: Int] = [:]
        var byNumber: [Int: String] = [:]
        var bySlot: [Slot: Int] = [:]
        var byDay: [Day: Int] = [:]
        var byRank: [Rank: String] = [:]
        var byLongNumber: [Int64: String] = [:]
    }

    @Test func dictionaries() throws {
        // A dictionary has no fixed order, so each has one entry unless its keys are written sorted.
        var tables = Tables(
            byName: ["a.b": 1], byNumber: [-7: "x"], bySlot: [.late: 2], byDay: [.tue: 3], byRank: [.top: "y"],
            byLongNumber: [9_007_199_254_740_993: "z"])
        let lists = #""byDay":["tue",3],"byRank":[2,"y"],"byLongNumber":[9007199254740993,"z"]"#
        #expect(
            Tables.deserialize(from: #"{"byName":{"a.b":1},"byNumber":{"-7":"x"},"bySlot":{"late":2},\#(lists)}"#)
                == tables)
        tables.byName = ["": 0, "snake_key": 1, "camelKey": 2, "0": 3]
        tables.byNumber = [10: "ten", 2: "two"]
        tables.bySlot = [.early: 1, .late: 2]
        let sorted = #"""
            {"byDay":["tue",3],"byLongNumber":[9007199254740993,"z"],"byName":{"":0,"0":3,"camelKey":2,\#
            "snake_key":1},"byNumber":{"10":"ten","2":"two"},"byRank":[2,"y"],"bySlot":{"early":1,"late":2}}
            """#
        #expect(Tables.deserialize(from: sorted) == tables)
        let empty = #"{"byName":{},"byNumber":{},"bySlot":{},"byDay":[],"byRank":[],"byLongNumber":[]}"#
        #expect(Tables.deserialize(from: empty) == Tables())
    }

    struct Compacted: SmartCodableX, Equatable {
        @SmartCompact.Array var list: [Int] = []
        @SmartCompact.Dictionary var table: [Int: String] = [:]

        static func == (left: Self, right: Self) -> Bool { left.list == right.list && left.table == right.table }
    }

    @Test func compactCollections() throws {
        try expectModel(Compacted(list: [1, 2], table: [4: "w"]), #"{"list":[1,2],"table":{"4":"w"}}"#)
    }

    struct Choices: SmartCodableX, Equatable {
        var day = Day.mon
        var rank = Rank.low
        var shapes: [Shape] = []
        var days: Set<Day> = []
        var gaps: [Int?] = []
        var limit: Int? = 7
    }

    @Test func enumsAndNulls() throws {
        try expectModel(
            Choices(
                day: .tue, rank: .top, shapes: [.dot, .circle(radius: 2)], days: [.tue], gaps: [1, nil], limit: 8),
            #"""
            {"day":"tue","rank":2,"shapes":[{"dot":{}},{"circle":{"radius":2}}],"days":["tue"],"gaps":[1,\#
            null],"limit":8}
            """#)
        try expectModel(
            Choices(limit: nil), writing: [.explicitNulls], reading: [.ignoreNull(false)],
            #"{"day":"mon","rank":1,"shapes":[],"days":[],"gaps":[],"limit":null}"#)
    }
}
