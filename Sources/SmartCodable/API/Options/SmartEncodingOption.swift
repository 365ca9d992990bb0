import Foundation

/// A setting for one encoding call. Options of one case are equal whatever they hold, so a set has one of each.
public enum SmartEncodingOption: Hashable, Sendable {
    /// How dates are written, in place of seconds since 1970.
    case date(JSONEncoder.DateEncodingStrategy)
    /// How data is written.
    case data(JSONEncoder.SmartDataEncodingStrategy)
    /// The strings to write for infinity and NaN, which are otherwise errors.
    case float(JSONEncoder.NonConformingFloatEncodingStrategy)
    /// How the names of properties become keys.
    case key(JSONEncoder.SmartKeyEncodingStrategy)
    /// Nil is written as null, at every depth, and not left out.
    case explicitNulls

    /// Whether two options are the same case.
    public static func == (left: Self, right: Self) -> Bool { left.slot == right.slot }
    /// Hashes the case.
    public func hash(into hasher: inout Hasher) { hasher.combine(slot) }

    private var slot: Int {
        switch self {
        case .date: 0
        case .data: 1
        case .float: 2
        case .key: 3
        case .explicitNulls: 4
        }
    }
}

extension SmartEncodingSettings {
    mutating func apply(_ options: Set<SmartEncodingOption>) {
        for option in options {
            switch option {
            case .date(let strategy): dateEncodingStrategy = strategy
            case .data: dataEncodingStrategy = .base64
            case .float(let strategy): nonConformingFloatEncodingStrategy = strategy
            case .key(let strategy): (smartKeyEncodingStrategy, keyEncodingStrategy) = (strategy, .useDefaultKeys)
            case .explicitNulls: explicitNulls = true
            }
        }
    }
}
