import Foundation

/// Everything that one decoding call was told. The process-wide defaults are read when it is made.
struct DecodingSettings {
    var policy: SmartPatchPolicy
    var ignoresNull: Bool
    var logLevel: SmartSentinel.Level
    var showsValues: Bool
    var isStrict: Bool = false
    var isSmartDecode: Bool = false
    var reportsUnreadKeys: Bool = false
    var badElements: SmartDecodingOption.BadElementStrategy = .drop
    var syntax: Syntax = []
    var keyStyle: KeyStyle = .unchanged
    var customKeys: (([any CodingKey]) -> any CodingKey)?
    var date: JSONDecoder.DateDecodingStrategy?
    var data: JSONDecoder.DataDecodingStrategy?
    var userInfo: [CodingUserInfoKey: Any]?
    var designatedPath: SmartPath?
    var logContext: (header: String, footer: String)?

    init() {
        let defaults: SmartCodableOptions.State = SmartCodableOptions.current
        policy = SmartPatchPolicy(numberStrategy: defaults.numberStrategy)
        ignoresNull = defaults.ignoreNull
        let sentinel: SmartSentinel.Settings = SmartSentinel.settings
        (logLevel, showsValues) = (sentinel.level, sentinel.showsValues)
    }

    mutating func apply(_ options: Set<SmartDecodingOption>) {
        for option in options {
            switch option {
            case .date(let strategy): date = strategy
            case .data: data = nil
            case .float(let strategy): set(strategy)
            case .key(let strategy): (keyStyle, customKeys) = (KeyStyle(strategy), nil)
            case .logContext(let header, let footer): logContext = (header, footer)
            case .numberStrategy(let strategy): policy.numberStrategy = strategy
            case .ignoreNull(let flag): ignoresNull = flag
            case .badElements(let strategy): badElements = strategy
            case .showsValues(let flag): showsValues = flag
            case .reportsUnreadKeys: reportsUnreadKeys = true
            }
        }
    }

    mutating func set(_ strategy: JSONDecoder.NonConformingFloatDecodingStrategy) {
        policy.nonFiniteWords = nil
        if case .convertFromString(let up, let down, let nan) = strategy { policy.nonFiniteWords = (up, down, nan) }
    }

    mutating func set(_ strategy: JSONDecoder.KeyDecodingStrategy) {
        if case .convertFromSnakeCase = strategy { keyStyle = .fromSnakeCase }
        if case .custom(let rename) = strategy { customKeys = rename }
    }

    var effectiveSyntax: Syntax { isStrict ? syntax : syntax.union(.repairs) }
}
