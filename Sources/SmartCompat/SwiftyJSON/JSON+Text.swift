import Foundation
import SmartCore

extension JSON: CustomStringConvertible, CustomDebugStringConvertible {
    /// An array or dictionary as UTF-8, with keys in order and numbers exact.
    ///
    /// - Throws: ``SwiftyJSONError/invalidJSON`` for any other root, and for NaN, infinity or an unknown value inside.
    public func rawData(options: JSONSerialization.WritingOptions = []) throws -> Data {
        var layout: SmartValue.WritingOptions = options.contains(.withoutEscapingSlashes) ? [] : .escapingSlashes
        if options.contains(.prettyPrinted) { layout.insert(.prettyPrinted) }
        let tree: SmartValue = options.contains(.sortedKeys) ? sortedTree : tree
        guard tree.isContainer, let data = try? tree.jsonData(options: layout) else {
            throw SwiftyJSONError.invalidJSON
        }
        return data
    }

    /// A container as ``rawData(options:)`` writes it, `null`, or any other scalar as ``stringValue`` gives it.
    ///
    /// - Parameters:
    ///   - encoding: Has no effect on a string.
    ///   - options: The layout of a container.
    /// - Returns: Nil for an unknown value, and for a container that cannot be written.
    public func rawString(
        _ encoding: String.Encoding = .utf8, options: JSONSerialization.WritingOptions = .prettyPrinted
    ) -> String? {
        switch type {
        case .array, .dictionary: (try? rawData(options: options)).map { String(decoding: $0, as: UTF8.self) }
        case .string, .number, .bool: stringValue
        case .null: "null"
        case .unknown: nil
        }
    }

    /// Like ``rawString(_:options:)``, with the options that ``writingOptionsKeys`` describes.
    public func rawString(_ options: [writingOptionsKeys: Any]) -> String? {
        let depthLimit: Int = options[.maxObjextDepth] as? Int ?? 10
        guard depthLimit > 0 else { return nil }
        guard tree.isContainer, options[.castNilToNSNull] as? Bool == true else {
            return rawString(
                options: options[.jsonSerialization] as? JSONSerialization.WritingOptions ?? .prettyPrinted)
        }
        guard let line = try? singleLine(), line.levels <= depthLimit else { return nil }
        return line.text
    }

    /// The pretty ``rawString(_:options:)``, or `unknown`.
    public var description: String { rawString() ?? "unknown" }

    /// The same as ``description``.
    public var debugDescription: String { description }

    /// The tree with keys in `JSONSerialization`'s order, which goes by letters and numbers and not by bytes.
    private var sortedTree: SmartValue {
        func precedes(_ left: String, _ right: String) -> Bool {
            left.compare(right, options: [.numeric, .caseInsensitive, .forcedOrdering], locale: NSLocale.system)
                == .orderedAscending
        }
        return tree.fold(
            scalar: { $0 }, array: { .array($0) },
            object: { .object(SmartObject(zip($0, $1).sorted { precedes($0.0, $1.0) })) })
    }

    /// The text for `castNilToNSNull`, and its levels as that option counts them: a scalar is one too.
    private func singleLine() throws -> (text: String, levels: Int) {
        typealias Line = (text: String, levels: Int)
        func levels(around children: [Line]) -> Int { children.reduce(0) { Swift.max($0, $1.levels) } + 1 }
        return try tree.fold(
            scalar: { (try $0.jsonString(), 1) },
            array: { ("[" + $0.map(\.text).joined(separator: ",") + "]", levels(around: $0)) },
            object: { (keys: [String], values: [Line]) -> Line in
                let members: [String] = zip(keys, values).map { "\(SmartValue.string($0)): \($1.text)" }
                return ("{" + members.joined(separator: ",") + "}", levels(around: values))
            })
    }
}
