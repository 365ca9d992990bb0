import Foundation
import SmartCore

/// Hands out the names of one scope. Each has only ASCII letters and digits, so that no input can become code.
struct Names {
    private static let keywords: Set<String> = set(
        """
        as associatedtype await break case catch class continue default defer deinit do else enum extension fallthrough false
        fileprivate for func guard if import in internal is let nil operator precedencegroup private protocol public repeat
        rethrows return static struct subscript super switch throw throws true try typealias var where while
        """)
    /// What Swift or the macros have for themselves in every model, even between backticks.
    private static let takenMembers: Set<String> = set(
        "self init inout rawValue hashValue allCases validate didFinishMapping encode deserialize toJSONString toDictionary"
    )
    /// No type can have these, or the generated code could not do without what they mean.
    private static let illegalTypes: Set<String> = set(
        "Type Protocol Self Any AnyObject Swift Foundation CodingKeys RawValue AllCases")
    /// A type inside a namespace may hide these, if the input has named it so.
    private static let commonTypes: Set<String> = set(
        """
        Array Bool Bundle Calendar CaseIterable Character Codable Collection Data Date Decimal Decodable Decoder Dictionary Double
        Duration Encodable Encoder Equatable Error Float Hashable Int Int64 Locale Notification Operation Optional Process
        Progress Range Result Sendable Sequence Set Stream String Task Thread TimeZone URL UUID Void
        """)

    private var taken: Set<String>
    /// By stem, the last number that has been put after it.
    private var numbers: [String: Int] = [:]
    private let outer: Set<String>

    /// A scope whose names must not hide those of `outer`.
    init(inside outer: Names? = nil) { (taken, self.outer) = ([], outer?.taken ?? []) }

    private static func set(_ words: String) -> Set<String> {
        Set(words.split(whereSeparator: \.isWhitespace).map(String.init))
    }

    /// Whether a type may have this very name.
    static func isLegal(type name: String, inNamespace: Bool) -> Bool {
        name.utf8.first.map { $0.isCapital } == true
            && name.utf8.allSatisfy { $0.isAlphanumeric || $0 == UInt8(ascii: "_") }
            && !illegalTypes.contains(name) && !name.hasPrefix("Smart") && (inNamespace || !commonTypes.contains(name))
    }

    mutating func reserve(_ name: String) -> Bool { taken.insert(name).inserted }

    /// A type's name. If the plain one is not free, that of its owner goes before it.
    mutating func type(_ text: String, owner: String? = nil, context: String = "") -> String {
        var name: String = Self.words(in: text).map(\.capitalizedFirst).joined()
        if taken.contains(name) { name = Self.words(in: context).map(\.capitalizedFirst).joined() + name }
        if name.utf8.first?.isCapital != true { name = "Value" + name }
        if let owner, !Self.isLegal(type: name, inNamespace: false) || outer.contains(name) {
            name = name == "Type" ? "Kind" : owner + name
        }
        if !Self.isLegal(type: name, inNamespace: false) {
            name = name.hasPrefix("Smart") ? "The" + name : name + "Model"
        }
        return unique(name)
    }

    /// The name of a property or a case.
    mutating func member(_ text: String) -> String {
        let words: [String] = Self.words(in: text)
        var name: String = (words.first?.lowercased() ?? "value") + words.dropFirst().map(\.capitalizedFirst).joined()
        if name.utf8.first?.isDigit == true { name = "n" + name }
        return unique(Self.takenMembers.contains(name) ? name + "Value" : name)
    }

    static func escaped(_ name: String) -> String { keywords.contains(name) ? "`\(name)`" : name }

    private mutating func unique(_ stem: String) -> String {
        var name: String = stem
        while outer.contains(name) || !taken.insert(name).inserted {
            numbers[stem, default: 1] += 1
            name = stem + String(numbers[stem] ?? 0)
        }
        return name
    }

    /// The words of a key, in Latin letters. Those of `LOUD_TEXT` are made small.
    private static func words(in text: String) -> [String] {
        var latin: String = text
        if !text.utf8.allSatisfy({ $0 < 0x80 }) {
            latin =
                text.applyingTransform(.toLatin, reverse: false)?.applyingTransform(.stripDiacritics, reverse: false)
                ?? text
        }
        let bytes: [UInt8] = Array(latin.utf8)
        let sign: [String] =
            bytes.dropFirst().first?.isDigit == true ? ["+": ["plus"], "-": ["minus"]][latin.first] ?? [] : []
        let isLoud: Bool = !bytes.contains(where: \.isSmall)
        return sign
            + bytes.split { !$0.isAlphanumeric }.flatMap { run -> [String] in
                // A word starts at a capital after a small letter, and at the last of several capitals unless a plural follows.
                let starts: [Int] = run.indices.filter { position in
                    guard position > run.startIndex else { return true }
                    let rest: ArraySlice<UInt8> = run[(position + 1)...].prefix(while: \.isSmall)
                    return !isLoud && run[position].isCapital
                        && (!run[position - 1].isCapital || !(rest.isEmpty || rest.elementsEqual("s".utf8)))
                }
                let words: [String] = zip(starts, starts.dropFirst() + [run.endIndex]).map {
                    String(decoding: run[$0..<$1], as: UTF8.self)
                }
                return isLoud ? words.map { $0.lowercased() } : words
            }
    }
}

extension String {
    fileprivate var capitalizedFirst: String { prefix(1).uppercased() + dropFirst() }

    /// What one element of a list with this name is called.
    var singular: String {
        if hasSuffix("ies") { return dropLast(3) + "y" }
        if ["sses", "uses", "xes", "ches", "shes"].contains(where: hasSuffix) { return String(dropLast(2)) }
        return hasSuffix("s") && !["ss", "us", "is"].contains(where: hasSuffix) && count > 1
            ? String(dropLast()) : self + " item"
    }
}

extension UInt8 {
    fileprivate var isCapital: Bool { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self) }
    fileprivate var isSmall: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self) }
    var isAlphanumeric: Bool { isCapital || isSmall || isDigit }
}
