import Foundation
import SmartCompat
import SmartMacros

/// `{"n":1,"text":"a","next":{…}}` as a model, as a plain class and for `Convertible`.
final class Link: SmartCodableX {
    var n = -1
    var text = ""
    var next: Link?
}

final class PlainLink: Codable {
    var n: Int?
    var text: String?
    var next: PlainLink?
}

final class ConvertibleLink: Convertible {
    var n = -1
    var text = ""
    var next: ConvertibleLink?
}

@SmartModel struct DeclaredLink {
    var n = -1
    var text = ""
    var next: BoxedLink?
}

/// A struct cannot hold itself, so it and this class take turns.
@SmartModel final class BoxedLink {
    var n = -1
    var text = ""
    var next: DeclaredLink?
}

/// The text has no tag, so each object is the fallback case, and is read flat.
@SmartUnion(tag: "kind", fallback: "link") indirect enum UnionLink { case link(UnionLinkFields) }

@SmartModel struct UnionLinkFields {
    var n = -1
    var text = ""
    var next: UnionLink?
}

struct AnyHolder: SmartCodableX {
    @SmartAny var root: Any?
}

/// What came of reading a chain of links.
enum Outcome: Equatable {
    /// Each link's `n`, or -1 where it has none, and the first one's `text`.
    case read([Int], text: String = "")
    /// The message, where the entry point has one.
    case refused(String?)

    func isRefusal(naming cause: String) -> Bool {
        if case .refused(let message) = self { message?.contains(cause) ?? true } else { false }
    }
}

/// Each way for JSON text to get into the package.
enum EntryPoint: CaseIterable {
    case deserialize, decoder, report, smartDecode, update, plainType, strict, smartAny, convertible, value, json
    case declared, union

    /// Those that repair text, and read JSON inside strings.
    static let tolerant: [EntryPoint] = [
        .deserialize, .decoder, .report, .smartDecode, .update, .plainType, .declared, .union,
    ]

    func read(_ text: String) -> Outcome { read(Data(text.utf8)) }

    func read(_ data: Data) -> Outcome {
        do { return try outcome(data) ?? .refused(nil) } catch { return .refused("\(error)") }
    }

    private func outcome(_ data: Data) throws -> Outcome? {
        let decoder = SmartJSONDecoder()
        decoder.isStrict = self == .strict
        switch self {
        case .deserialize: return Link.deserialize(from: data).map(Outcome.init)
        case .decoder: return Outcome(try decoder.decode(Link.self, from: data))
        case .smartDecode: return Outcome(try decoder.smartDecode(Link.self, from: data))
        case .report:
            decoder.smartOptions = [.reportsUnreadKeys]
            return Outcome(try decoder.decodeWithReport(Link.self, from: data).value)
        case .update:
            let old = Link()
            var link = old
            SmartUpdater.update(&link, from: data)
            return link === old ? nil : Outcome(link)
        case .plainType, .strict:
            let first = try decoder.decode(PlainLink.self, from: data)
            return .read(sequence(first: first, next: \.next).map { $0.n ?? -1 }, text: first.text ?? "")
        case .smartAny:
            let first = try decoder.decode(SmartAny<[String: Any]>.self, from: data).wrappedValue
            let links = sequence(first: first) { $0["next"] as? [String: Any] }
            return .read(links.map { $0["n"] as? Int ?? -1 }, text: first["text"] as? String ?? "")
        case .declared:
            let first = try decoder.decode(DeclaredLink.self, from: data)
            let pairs = sequence(first: first) { $0.next?.next }
            return .read(pairs.flatMap { [$0.n] + ($0.next.map { [$0.n] } ?? []) }, text: first.text)
        case .union:
            func fields(of union: UnionLink) -> UnionLinkFields {
                switch union {
                case .link(let fields): fields
                }
            }
            let first = fields(of: try decoder.decode(UnionLink.self, from: data))
            return .read(sequence(first: first) { $0.next.map(fields) }.map(\.n), text: first.text)
        case .convertible: return data.kj.model(ConvertibleLink.self).map(Outcome.init)
        case .value: return Outcome(try SmartValue(parsing: data))
        case .json:
            do { return Outcome(try JSON(data: data).smartValue) } catch {
                return .refused((error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? "")
            }
        }
    }
}

extension Outcome {
    init(_ first: Link) { self = .read(sequence(first: first, next: \.next).map(\.n), text: first.text) }

    init(_ first: ConvertibleLink) { self = .read(sequence(first: first, next: \.next).map(\.n), text: first.text) }

    init(_ first: SmartValue) {
        let numbers: [Int] = sequence(first: first) { $0["next"] }.map { $0["n"]?.number?.integer() ?? -1 }
        self = .read(numbers, text: first["text"]?.string ?? "")
    }
}
