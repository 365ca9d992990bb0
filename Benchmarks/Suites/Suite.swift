/// A group of tables that can be asked for by name.
enum Suite: String, CaseIterable {
    case decode, encode

    var summary: String {
        switch self {
        case .decode: "JSON to models against JSONDecoder; mapped keys; first use and peak memory."
        case .encode: "Models to JSON against JSONEncoder; first use."
        }
    }

    func run(_ runner: Runner) throws {
        switch self {
        case .decode: try DecodeSuite.run(runner)
        case .encode: try EncodeSuite.run(runner)
        }
    }
}
