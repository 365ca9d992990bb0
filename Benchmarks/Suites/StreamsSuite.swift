import Foundation
import SmartStreams

enum StreamsSuite {
    private static let recordCount: Int = 10_000

    static func run(_ runner: Runner) throws {
        let people: Lazy<[Person]> = Lazy { Generator().people(recordCount).result }
        let note: String = """
            \(recordCount) people in chunks of 64 KiB, against SmartJSONDecoder on the same records as one array.
            Both keep all the records.
            """
        try runner.section("A stream against an array in memory", note: note) {
            for layout in StreamLayout.allCases {
                try runner.race("people as \(layout.rawValue)") { try race(layout, people.value) }
            }
            for layout in StreamLayout.allCases {
                try runner.race("declared people as \(layout.rawValue)") {
                    try race(
                        layout, JSONDecoder().decode([Declared.Person].self, from: JSONEncoder().encode(people.value)))
                }
            }
        }
        let partialNote: String = """
            A list of 50 KB arrives 4 bytes at a time, and its latest value is kept after each piece. The baseline decodes
            each prefix, cut back to its last whole record and closed beforehand.
            """
        try runner.section("An unfinished document", note: partialNote) {
            try runner.race("snapshots of people") { try snapshots(of: people.value, as: Person.self) }
            try runner.race("snapshots of friends") {
                try snapshots(of: people.value.flatMap(\.friends), as: Friend.self)
            }
            try runner.race("snapshots of plain people") { try snapshots(of: people.value, as: PlainPerson.self) }
        }
        let growthNote: String =
            "A value is kept after every 16 bytes of 50 KB and of 200 KB. Linear time gives a ratio of 0.25."
        try runner.section("An unfinished document, four times as long", note: growthNote) {
            try runner.race("an open text") { try growth { ["text": String(repeating: "Héllo.\n", count: $0 / 9)] } }
            try runner.race("an open dictionary") {
                try growth { Dictionary(uniqueKeysWithValues: (0..<$0 / 16).map { ("key\($0)", $0) }) }
            }
            try runner.race("an open list in a list") { try growth { [Array(100_000..<100_000 + $0 / 7)] } }
            try runner.race("an open set") { try growth { Set(100_000..<100_000 + $0 / 7) } }
            try runner.race("an open tree") {
                try growth { SmartValue.object(SmartObject((0..<$0 / 16).map { ("key\($0)", "text") })) }
            }
        }
        guard runner.runsSlowRows else { return }
        let longNote: String = """
            The same records over and over, read once by a fresh process that keeps none of them. The baseline decodes
            their array in memory as many times. Peak is how far the stream raises the memory of the process.
            """
        try runner.section("1 GB of records", note: longNote) {
            for layout in [StreamLayout.lines, .array] {
                try runner.figures("1 GB as \(layout.rawValue)") { try gigabyte(layout, people.value) }
            }
        }
    }

    private static func race<Record: Model>(_ layout: StreamLayout, _ people: [Record]) throws -> Race {
        let (array, body): (Data, Data) = (try SmartJSONEncoder().encode(people), try layout.body(of: people))
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        func stream() throws -> [Record] {
            var result: [Record] = []
            try layout.read(body) { result.append($0) }
            return result
        }
        return Race(entrants: [
            Entrant(
                "In memory", bytes: array.count, work: { try decoder.decode([Record].self, from: array) },
                isRight: { $0 == people }),
            Entrant("Stream", isOurs: true, bytes: body.count, work: stream, isRight: { $0 == people }),
        ])
    }

    private static func snapshots<Record: Decodable & Equatable>(of records: [some Encodable], as type: Record.Type)
        throws -> Race
    {
        let (size, pieceSize): (Int, Int) = (50_000, 4)
        var lists: [Data] = [Data("[]".utf8)]
        var text: Data = Data("[".utf8)
        for record in records where text.count < size {
            text += (lists.count > 1 ? Data(",".utf8) : Data()) + (try SmartJSONEncoder().encode(record))
            lists.append(text + Data("]".utf8))
        }
        text += Data("]".utf8)
        let ends: [Int] = stride(from: 0, to: text.count, by: pieceSize).map { min($0 + pieceSize, text.count) }
        let pieces: [Data] = zip([0] + ends, ends).map { text.subdata(in: $0..<$1) }
        let prefixes: [Data] = ends.map { end in lists.last { $0.count - 1 <= end } ?? lists[0] }
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        let expected: [Record] = try decoder.decode([Record].self, from: text)
        func decodeEachPrefix() throws -> [Record]? {
            var latest: [Record]?
            for prefix in prefixes { latest = try decoder.decode([Record].self, from: prefix) }
            return latest
        }
        func readInPieces() throws -> [Record]? {
            var reader: SmartPartialReader<[Record]> = SmartPartialReader(decoder: decoder)
            var latest: [Record]?
            for piece in pieces {
                try reader.append(piece)
                latest = reader.value()
                keep(latest)
            }
            return latest
        }
        let entrants: [Entrant] = [
            Entrant("Each prefix", bytes: text.count, work: decodeEachPrefix, isRight: { $0 == expected }),
            Entrant("Partial reader", isOurs: true, bytes: text.count, work: readInPieces, isRight: { $0 == expected }),
        ]
        return Race(entrants: entrants, rounds: 3)
    }

    private static func growth<Value: Codable & Equatable>(of make: (_ bytes: Int) -> Value) throws -> Race {
        let entrants: [Entrant] = try [50, 200].map { kilobytes in
            let value: Value = make(kilobytes * 1000)
            let text: Data = try SmartJSONEncoder().encode(value)
            let pieces: [Data] = stride(from: 0, to: text.count, by: 16).map { Data(text.dropFirst($0).prefix(16)) }
            return Entrant("\(kilobytes) KB", isOurs: kilobytes > 50, bytes: text.count) { () -> Value? in
                var (reader, latest): (SmartPartialReader<Value>, Value?) = (SmartPartialReader(), nil)
                for piece in pieces {
                    try reader.append(piece)
                    latest = reader.value()
                }
                return latest
            } isRight: {
                $0 == value
            }
        }
        return Race(entrants: entrants, rounds: 3)
    }

    private static func gigabyte(_ layout: StreamLayout, _ people: [Person]) throws -> [Figure] {
        let (array, body): (Data, Data) = (try SmartJSONEncoder().encode(people), try layout.body(of: people))
        let times: Int = LongStream.repetitions(of: body)
        let readings: Readings = try ChildProcess.run(Probe(kind: .longStream, subject: layout.rawValue), input: body)
        try require(readings[LongStream.records] == Double(times * people.count), from: "the stream")
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        let baseline: Double = try Stopwatch.threadTime {
            for _ in 0..<times { keep(try decoder.decode([Person].self, from: array)) }
        }
        let seconds: Double? = readings[LongStream.seconds]
        return [
            Figure("In memory", baseline * 1e3, .milliseconds),
            Figure("Stream", seconds.map { $0 * 1e3 }, .milliseconds),
            Figure("Stream", seconds.map { baseline / $0 }, .ratio),
            Figure("Peak", readings[LongStream.megabytes], .megabytes),
        ]
    }
}
