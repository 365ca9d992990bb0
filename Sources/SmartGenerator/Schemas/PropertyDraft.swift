import Foundation
import SmartCore

/// A property whose type may be an alias that has not been read yet.
struct PropertyDraft {
    let key: String
    let type: TypeName
    let schema: Schema
    let summary: String?
    let isRequired: Bool
    let isNullable: Bool

    var property: Definition.Property {
        var property: Definition.Property = Definition.Property(key: key, type: type, summary: summary, rules: rules)
        property.access = ["readOnly", "writeOnly"].first { schema[$0] == true }
        let initial: SmartValue? = isRequired && !isNullable ? constant ?? schema["default"] : schema["default"]
        // A constant that may be left out is not put in, and what only a server writes has no use for a default.
        property.initial = (isRequired || constant == nil) && property.access == nil ? initial.flatMap(fitting) : nil
        property.isAssumed = !isRequired && property.initial != nil
        if isNullable || property.access != nil || (!isRequired && property.initial == nil) {
            property.type = type.asOptional
        }
        property.writesNull = isRequired && isNullable && property.initial == nil && property.access == nil
        if schema["deprecated"] == true { property.summary = "Deprecated. " + (summary ?? "") }
        return property
    }

    private var constant: SmartValue? { schema.choices.flatMap { $0.count == 1 ? fitting($0[0]) : nil } }

    /// The value, if it can be written as a literal of the type.
    private func fitting(_ value: SmartValue) -> SmartValue? {
        switch type.resolved {
        case .bool: value.bool == nil ? nil : value
        case .int, .int64: value.number?.integer(as: Int32.self).map { .number(SmartNumber($0)) }
        case .double: value.number?.double.map { .number(SmartNumber($0)) }
        case .list: value == [] ? value : nil
        case .dictionary: value == [:] ? value : nil
        default:
            value.string != nil && (type.resolved == .string || type.resolved.definition?.isEnumeration == true)
                ? value : nil
        }
    }

    private var rules: [String] {
        if let constant, !constant.isContainer, type.resolved.definition == nil {
            return [".equal(to: \(constant.string?.literal ?? constant.description.grouped))"]
        }
        switch type.resolved {
        case .int, .int64: return bounds(isWhole: true)
        case .double: return bounds(isWhole: false)
        case .list: return length(of: "Items")
        case .dictionary: return length(of: "Properties")
        case .string:
            let pattern: String? = schema["pattern"]?.string.flatMap {
                (try? NSRegularExpression(pattern: $0)) == nil ? nil : $0
            }
            return length(of: "Length") + (pattern.map { [".pattern(\($0.literal))"] } ?? [])
        default: return []
        }
    }

    private func length(of unit: String) -> [String] {
        let (least, most): (Int32?, Int32?) = (
            schema["min" + unit]?.number?.integer(), schema["max" + unit]?.number?.integer()
        )
        guard least ?? 0 > 0 || most != nil, least ?? 0 <= most ?? .max, most ?? 0 >= 0 else { return [] }
        return [
            ".length(\(least.map { $0 > 0 ? String($0).grouped : "" } ?? "")...\(most.map { String($0).grouped } ?? ""))"
        ]
    }

    private func bounds(isWhole: Bool) -> [String] {
        // OpenAPI 3.0 has a Boolean beside the bound, where later versions have the bound itself.
        func bound(_ name: String, _ exclusive: String) -> (value: Double, isExclusive: Bool)? {
            let found: (Double, Bool)? =
                schema[exclusive]?.number?.double.map { ($0, true) }
                ?? schema[name]?.number?.double.map { ($0, schema[exclusive] == true) }
            // A bound that a watch's `Int` does not hold only says how wide the number is.
            return found.flatMap { abs($0.0) < Double(Int32.max) ? $0 : nil }
        }
        var (low, high): ((value: Double, isExclusive: Bool)?, (value: Double, isExclusive: Bool)?) = (
            bound("minimum", "exclusiveMinimum"), bound("maximum", "exclusiveMaximum")
        )
        if isWhole {
            low = low.map { ($0.isExclusive ? $0.value.rounded(.down) + 1 : $0.value.rounded(.up), false) }
            high = high.map { ($0.isExclusive ? $0.value.rounded(.up) - 1 : $0.value.rounded(.down), false) }
        }
        guard low?.value ?? -.infinity <= high?.value ?? .infinity else { return [] }
        func text(_ value: Double) -> String { (isWhole ? "\(Int(value))" : "\(value)").grouped }
        func operand(_ value: Double) -> String { value.sign == .minus ? "(\(text(value)))" : text(value) }
        let start: String = low.map { $0.isExclusive ? "" : operand($0.value) } ?? ""
        let end: String = high.map { ($0.isExclusive ? "..<" : "...") + operand($0.value) } ?? "..."
        return (low.flatMap { $0.isExclusive ? [".greaterThan(\(text($0.value)))"] : nil } ?? [])
            + (start + end == "..." ? [] : [".range(\(start)\(end))"])
    }
}
