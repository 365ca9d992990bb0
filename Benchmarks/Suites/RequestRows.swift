import Foundation
import SmartMacros

/// Rows of `ModelSuite` for what real APIs declare: unions without a tag, rules and validation.
enum RequestRows {
    private enum PlainCustomer: Model {
        case id(String)
        case object(Kinds.Picture)

        init(from decoder: any Decoder) throws {
            let value: any SingleValueDecodingContainer = try decoder.singleValueContainer()
            self = try (try? value.decode(String.self)).map(Self.id) ?? .object(value.decode(Kinds.Picture.self))
        }

        func encode(to encoder: any Encoder) throws {
            switch self {
            case .id(let id): try id.encode(to: encoder)
            case .object(let picture): try picture.encode(to: encoder)
            }
        }
    }

    @SmartModel fileprivate struct Picture: Model {
        let source: String
        let width: Int
        let height: Int
    }

    @SmartUnion(.untagged) fileprivate enum Customer: Model {
        case id(String)
        case object(Picture)
    }

    @SmartModel(unknownKeys: .refuse) fileprivate struct RuledPicture: Model {
        @SmartField(rules: .length(1...200)) let source: String
        @SmartField(rules: .range(1...5000)) let width: Int
        let height: Int
    }

    private static let count: Int = 1500

    static func run(_ runner: Runner) throws {
        let maker: Generator = Generator()
        func picture() -> Kinds.Picture {
            Kinds.Picture(source: maker.url(parts: 1), width: maker.int(16...4096), height: maker.int(16...4096))
        }
        let customers: [PlainCustomer] = (0..<count).map { _ in
            maker.chance(50) ? .id(maker.word(14...14)) : .object(picture())
        }
        let pictures: [Kinds.Picture] = (0..<count).map { _ in picture() }
        try runner.section("Unions without a tag, and rules", note: "Foundation checks no rule.") {
            try race("id or object", customers, as: Customer.self, runner)
            try race("with rules", pictures, as: RuledPicture.self, runner)
        }
        try runner.section("Validation", note: "`validate` against `decode`, on clean input.") {
            for input in runner.inputs.main(.people, .twitter) {
                func open<Twin: Model>(_ type: Twin.Type) throws -> Race {
                    let (decoder, data): (SmartJSONDecoder, Data) = (SmartJSONDecoder(), try input.data.value)
                    let (other, expected): (SmartJSONDecoder, Twin) = (
                        SmartJSONDecoder(), try decoder.decode(type, from: data)
                    )
                    return Race(entrants: [
                        Entrant(
                            "decode", bytes: data.count, work: { try decoder.decode(type, from: data) },
                            isRight: { $0 == expected }),
                        Entrant(
                            "validate", isOurs: true, bytes: data.count, work: { try other.validate(type, from: data) },
                            isRight: { $0 == expected }),
                    ])
                }
                let twin: any Model.Type = Library.declared.model(of: input.shape)
                try runner.race("validating " + input.name) { try open(twin) }
            }
        }
    }

    private static func race<Plain: Model, Twin: Model>(
        _ name: String, _ values: [Plain], as type: Twin.Type, _ runner: Runner
    ) throws {
        let (decoder, encoder): (any DataDecoder, any DataEncoder) = (
            JSONDecoder(), JSONEncoder()
        )
        let (ourDecoder, ourEncoder, data): (SmartJSONDecoder, SmartJSONEncoder, Data) = (
            SmartJSONDecoder(), SmartJSONEncoder(), try encoder.encode(values)
        )
        func isRight(_ data: Data) throws -> Bool { try decoder.decode([Plain].self, from: data) == values }
        try runner.race("\(name), read") {
            Race(entrants: [
                Entrant(
                    "Foundation", bytes: data.count, work: { try decoder.decode([Plain].self, from: data) },
                    isRight: { $0 == values }),
                Entrant(
                    "@SmartModel", isOurs: true, bytes: data.count,
                    work: { try ourDecoder.decode([Twin].self, from: data) },
                    isRight: { try isRight(ourEncoder.encode($0)) }),
            ])
        }
        try runner.race("\(name), written") {
            let twins: [Twin] = try ourDecoder.decode([Twin].self, from: data)
            return Race(entrants: [
                Entrant("Foundation", bytes: data.count, work: { try encoder.encode(values) }, isRight: isRight),
                Entrant(
                    "@SmartModel", isOurs: true, bytes: data.count, work: { try ourEncoder.encode(twins) },
                    isRight: isRight),
            ])
        }
    }
}
