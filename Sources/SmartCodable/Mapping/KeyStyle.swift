import Foundation

/// A rewriting of keys, in either direction.
enum KeyStyle: UInt8, CaseIterable {
    case unchanged, fromSnakeCase, toSnakeCase, firstLower, firstUpper, flexible

    init(_ strategy: JSONDecoder.SmartKeyDecodingStrategy) {
        switch strategy {
        case .useDefaultKeys: self = .unchanged
        case .fromSnakeCase: self = .fromSnakeCase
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

    /// The style that writes keys which this one reads.
    var inverse: KeyStyle {
        switch self {
        case .unchanged, .flexible: .unchanged
        case .fromSnakeCase: .toSnakeCase
        case .toSnakeCase: .fromSnakeCase
        case .firstLower: .firstUpper
        case .firstUpper: .firstLower
        }
    }

    func apply(to key: String) -> String {
        switch self {
        case .unchanged: key
        case .fromSnakeCase: KeyStyle.camelCase(key)
        case .toSnakeCase: KeyStyle.snakeCase(key)
        case .firstLower: key.prefix(1).lowercased() + key.dropFirst()
        case .firstUpper: key.prefix(1).uppercased() + key.dropFirst()
        case .flexible: key.filter { $0 != "_" && $0 != "-" && !$0.isWhitespace }.lowercased()
        }
    }

    /// As Foundation's: underscores at either end stay, and a single word is left as it is.
    private static func camelCase(_ key: String) -> String {
        guard key.utf8.contains(0x5F) else { return key }
        let words: [Substring] = key.split(separator: "_")
        guard words.count > 1, let first = words.first, let last = words.last else { return key }
        let rest: [String] = words.dropFirst().map { word in
            word.utf8.allSatisfy { $0 &- 0x61 < 26 } ? word.prefix(1).uppercased() + word.dropFirst() : word.capitalized
        }
        return key[..<first.startIndex] + first.lowercased() + rest.joined() + key[last.endIndex...]
    }

    /// As Foundation's: a run of capitals is one word, less its last letter if small letters follow.
    private static func snakeCase(_ key: String) -> String {
        let scalars: [Unicode.Scalar] = Array(key.unicodeScalars)
        var starts: [Int] = [0]
        var position: Int = 1
        while position < scalars.count,
            let capital = scalars[position...].firstIndex(where: CharacterSet.uppercaseLetters.contains)
        {
            starts.append(capital)
            guard let small = scalars[capital...].firstIndex(where: CharacterSet.lowercaseLetters.contains) else {
                break
            }
            if small > capital + 1 { starts.append(small - 1) }
            position = small + 1
        }
        return zip(starts, starts.dropFirst() + [scalars.count])
            .map { String(String.UnicodeScalarView(scalars[$0..<$1])).lowercased() }.joined(separator: "_")
    }
}
