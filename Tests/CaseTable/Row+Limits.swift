import SmartCompat
import SmartMacros

@SmartModel private struct Account { var id = 0 }
@SmartModel private final class Node {
    var text = ""
    var next: Node?
}
private final class NodeX: SmartCodableX {
    var text = ""
    var next: NodeX?
}

/// Its validation decodes another of its kind, which fails in turn.
@SmartModel private struct Nesting {
    struct Bottom: Error {}
    let depth: Int
    func validate() throws {
        if depth == 0 { throw Bottom() }
        _ = try read(Nesting.self, #"{"depth":\#(depth - 1)}"#)
    }
}

/// Counts how often it is read.
private struct Leaf: Codable {
    @TaskLocal static var reads: Tally?
    final class Tally: @unchecked Sendable { var count = 0 }

    init(from decoder: any Decoder) throws {
        Self.reads?.count += 1
        _ = try decoder.singleValueContainer().decode(Int.self)
    }
}
@SmartUnion(tag: "t", payload: "p") private indirect enum Shell {
    case shell(Shell)
    case leaf(Leaf)
}

/// A binary property list in which each of 22 arrays holds the next one twice.
private var doublingList: Data {
    let count: UInt8 = 22
    let objects: [[UInt8]] = (0..<count).map { [0xA2, $0 + 1, $0 + 1] } + [[0x09]]
    let offsets: [UInt8] = (0...count).map { 8 + 3 * $0 }
    let numbers: [UInt8] = [count + 1, 0, 8 + 3 * count + 1].flatMap { [0, 0, 0, 0, 0, 0, 0, $0] }
    return Data(Array("bplist00".utf8) + objects.joined() + offsets + [0, 0, 0, 0, 0, 0, 1, 1] + numbers)
}

/// All that a handler can learn of a call.
private func handled(_ call: (SmartDecodingSettings) -> Void) -> String {
    nonisolated(unsafe) var heard = ""
    var settings = SmartDecodingSettings()
    settings.onReport = { heard += "\($0) \($0.diagnostics.map { ($0.path, $0.value, $0.error) })" }
    call(settings)
    return heard
}

extension Row {
    static let leaksAndLimits: [Row] = [
        Row("a handler hears of no value and no dictionary key", gives: true) {
            let heard = handled { settings in
                let decoder = SmartJSONDecoder()
                decoder.settings = settings
                _ = try? decoder.decode(
                    [String: Account].self, from: Data(#"{"a@example.com":{"id":"4111-1111"}}"#.utf8))
                _ = try? decoder.decode([String: Int].self, from: Data(#"{"a@example.com":"4111-1111"}"#.utf8))
            }
            return [heard.contains("id"), !heard.contains("example.com"), !heard.contains("4111")]
        },
        Row("a file keeps its permissions", gives: 0o600 as Int?) {
            let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
            defer { try? FileManager.default.removeItem(at: file) }
            _ = FileManager.default.createFile(atPath: file.path, contents: nil, attributes: [.posixPermissions: 0o600])
            write(["a": 1], to: file)
            return [
                (try FileManager.default.attributesOfItem(atPath: file.path)[.posixPermissions] as? NSNumber)?.intValue
            ]
        },
        Row("a property list that doubles at each level", gives: true) {
            [handled { _ = [Account].deserializePlist(from: doublingList, settings: $0) }.contains("limit")]
        },
        Row(
            "a large struct on a small thread", gives: #"[{"request":{"head":{"repo":{"owner":{"s1":"a","s2":"7"}}}}}]"#
        ) {
            Large.outcomes(stackKiB: 512)
        },
        Row(
            "an instance holds itself", failsWith: "may not hold itself",
            attempts: [
                {
                    let node = Node()
                    node.next = node
                    defer { node.next = nil }
                    return try written(node)
                },
                {
                    let node = NodeX()
                    node.next = node
                    defer { node.next = nil }
                    return try written(node)
                },
            ]),
        Row("errors inside errors stay short", gives: true) {
            onThread(stackKiB: 8192) {
                do { return [try read(Nesting.self, #"{"depth":20}"#).depth < 0] } catch {
                    return ["\(error)".count < 20 * 2000]
                }
            }
        },
        Row("an update of nested unions reads a bad leaf once", gives: true) {
            func shells(_ leaf: String) -> String {
                String(repeating: #"{"t":"shell","p":"#, count: 100) + #"{"t":"leaf","p":\#(leaf)}"#
                    + String(repeating: "}", count: 100)
            }
            return onThread(stackKiB: 16384) {
                let (old, tally) = (try? read(Shell.self, shells("1")), Leaf.Tally())
                let new = Leaf.$reads.withValue(tally) { old.flatMap { try? updated($0, shells("[]")) } }
                // A plain type is tried exactly, and then with conversions.
                return [new != nil, tally.count <= 3]
            }
        },
    ]
}
