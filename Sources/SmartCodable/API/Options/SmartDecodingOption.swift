import Foundation

/// A setting for one decoding call. Options of one case are equal whatever they hold, so a set has one of each.
public enum SmartDecodingOption: Hashable, Sendable {
    /// How dates are read, in place of guessing.
    case date(JSONDecoder.DateDecodingStrategy)
    /// How data is read.
    case data(JSONDecoder.SmartDataDecodingStrategy)
    /// The strings that stand for infinity and NaN.
    case float(JSONDecoder.NonConformingFloatDecodingStrategy)
    /// How the keys of objects are matched with properties.
    case key(JSONDecoder.SmartKeyDecodingStrategy)
    /// Lines to put before and after the Sentinel's log.
    case logContext(header: String, footer: String)
    /// What becomes of a fraction when an integer is wanted, in place of `SmartCodableOptions.numberStrategy`.
    case numberStrategy(SmartCodableOptions.NumberConversionStrategy)
    /// Whether null counts as absent, in place of `SmartCodableOptions.ignoreNull`.
    case ignoreNull(Bool)
    /// What becomes of an element of an array, set or dictionary that cannot be read.
    case badElements(BadElementStrategy)
    /// Whether diagnostics quote the values that were sent, in place of `SmartSentinel.showsValues`.
    case showsValues(Bool)
    /// The report also lists keys that no property read.
    case reportsUnreadKeys

    /// What becomes of an element that cannot be read.
    public enum BadElementStrategy: Sendable {
        /// It is left out, even from a list of numbers and even if none is left; an optional element becomes nil.
        case drop
        /// The whole collection fails, and falls back like any other value.
        case failCollection
        /// Its type's default takes its place. If there is none, the collection fails.
        case useDefault
    }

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
        case .logContext: 4
        case .numberStrategy: 5
        case .ignoreNull: 6
        case .badElements: 7
        case .showsValues: 8
        case .reportsUnreadKeys: 9
        }
    }
}

extension SmartDecodingSettings {
    mutating func apply(_ options: Set<SmartDecodingOption>) {
        for option in options {
            switch option {
            case .date(let strategy): dateDecodingStrategy = strategy
            case .data: dataDecodingStrategy = .base64
            case .float(let strategy): nonConformingFloatDecodingStrategy = strategy
            case .key(let strategy): (smartKeyDecodingStrategy, keyDecodingStrategy) = (strategy, .useDefaultKeys)
            case .logContext(let header, let footer): logContext = (header, footer)
            case .numberStrategy(let strategy): numberStrategy = strategy
            case .ignoreNull(let flag): ignoreNull = flag
            case .badElements(let strategy): badElements = strategy
            case .showsValues(let flag): showsValues = flag
            case .reportsUnreadKeys: reportsUnreadKeys = true
            }
        }
    }
}
