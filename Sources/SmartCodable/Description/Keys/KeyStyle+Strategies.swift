import Foundation

extension KeyStyle {
    init(_ strategy: JSONDecoder.SmartKeyDecodingStrategy) {
        switch strategy {
        case .useDefaultKeys: self = .unchanged
        case .fromSnakeCase: self = .fromSnakeCase
        case .fromKebabCase: self = .fromKebabCase
        case .firstLetterLower: self = .firstLower
        case .firstLetterUpper: self = .firstUpper
        case .flexible: self = .flexible
        }
    }

    init(_ strategy: JSONEncoder.SmartKeyEncodingStrategy) {
        switch strategy {
        case .useDefaultKeys: self = .unchanged
        case .toSnakeCase: self = .toSnakeCase
        case .firstLetterLower: self = .firstLower
        case .firstLetterUpper: self = .firstUpper
        }
    }
}
