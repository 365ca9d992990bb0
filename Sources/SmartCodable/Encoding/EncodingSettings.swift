import Foundation

/// Everything that one encoding call was told.
struct EncodingSettings {
    var useMappedKeys: Bool
    var writesNulls: Bool = false
    var escapesSlashes: Bool = true
    var layout: SmartValue.WritingOptions = []
    var keyStyle: KeyStyle = .unchanged
    var customKeys: (([any CodingKey]) -> any CodingKey)?
    var date: JSONEncoder.DateEncodingStrategy?
    var data: JSONEncoder.DataEncodingStrategy?
    var float: JSONEncoder.NonConformingFloatEncodingStrategy?
    var userInfo: [CodingUserInfoKey: Any]?

    init(useMappedKeys: Bool, options: Set<SmartEncodingOption>?) {
        self.useMappedKeys = useMappedKeys
        if let options { apply(options) }
    }

    mutating func apply(_ options: Set<SmartEncodingOption>) {
        for option in options {
            switch option {
            case .date(let strategy): date = strategy
            case .data: data = nil
            case .float(let strategy): float = strategy
            case .key(let strategy): (keyStyle, customKeys) = (KeyStyle(strategy), nil)
            case .explicitNulls: writesNulls = true
            }
        }
    }

    mutating func set(_ strategy: JSONEncoder.KeyEncodingStrategy) {
        if case .convertToSnakeCase = strategy { keyStyle = .toSnakeCase }
        if case .custom(let rename) = strategy { customKeys = rename }
    }
}
