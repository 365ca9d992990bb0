import SmartCompat
import SmartMacros

enum Tone: String, Codable, ConvertibleEnum { case low, high }

/// What a model of any kind holds. The defaults here are the values of the clean document.
struct Values: Equatable, Sendable {
    var count = 3, name = "tea", flag = true, ratio = 1.5
    var note: String? = "hot", limit: Int? = 9
    var tags = ["a", "b"], grid = [[1, 2], [3]], scores = ["x": 1], tone = Tone.high
    var part: Int? = 4, parts = [5, 6]

    /// The clean document, whose members stand in the order in which every kind declares them.
    static let clean: SmartValue = [
        "count": 3, "name": "tea", "flag": true, "ratio": 1.5, "note": "hot", "limit": 9, "tags": ["a", "b"],
        "grid": [[1, 2], [3]], "scores": ["x": 1], "tone": "high", "part": ["size": 4],
        "parts": [["size": 5], ["size": 6]],
    ]

    /// The values that every kind declares.
    static let initial = Values(
        count: 1, name: "none", flag: false, ratio: 0.5, note: nil, limit: 7, tags: [], grid: [], scores: [:],
        tone: .low, part: nil, parts: [])
}

protocol HasValues: Codable { var values: Values { get } }

protocol Sized { var size: Int { get } }

/// The properties that every struct and class of the table declares.
protocol Order {
    associatedtype Inner: Sized

    var count: Int { get }
    var name: String { get }
    var flag: Bool { get }
    var ratio: Double { get }
    var note: String? { get }
    var limit: Int? { get }
    var tags: [String] { get }
    var grid: [[Int]] { get }
    var scores: [String: Int] { get }
    var tone: Tone { get }
    var part: Inner? { get }
    var parts: [Inner] { get }
}

extension Order {
    var values: Values {
        Values(
            count: count, name: name, flag: flag, ratio: ratio, note: note, limit: limit, tags: tags, grid: grid,
            scores: scores, tone: tone, part: part?.size, parts: parts.map(\.size))
    }
}

extension SmartConvertible: HasValues where Value: Order {
    var values: Values { wrappedValue.values }
}
