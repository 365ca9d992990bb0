import Foundation

/// A rewriting of keys, in either direction.
@frozen @usableFromInline
package enum KeyStyle: UInt8, Sendable {
    case unchanged, fromSnakeCase, toSnakeCase, fromKebabCase, toKebabCase, firstLower, firstUpper, flexible
    /// As Foundation's `convertToSnakeCase`, which parts the last capital of `imageURLs` from the others.
    case toFoundationSnakeCase
    /// Without underscores or hyphens and in small letters, which is how snake case compares a key that it has not found.
    case folded
    /// By the call's own function, which needs the key's coding path and so is not applied here.
    case custom

    /// Styles are compared for each object, and the synthesized `==` is not inlined into other modules.
    @inlinable package static func == (left: KeyStyle, right: KeyStyle) -> Bool {
        unsafeBitCast(left, to: UInt8.self) == unsafeBitCast(right, to: UInt8.self)
    }

    /// The style that writes keys which this one reads.
    package var inverse: KeyStyle {
        switch self {
        case .unchanged, .flexible, .folded, .custom: .unchanged
        case .fromSnakeCase: .toSnakeCase
        case .toSnakeCase, .toFoundationSnakeCase: .fromSnakeCase
        case .fromKebabCase: .toKebabCase
        case .toKebabCase: .fromKebabCase
        case .firstLower: .firstUpper
        case .firstUpper: .firstLower
        }
    }

    package func apply(to key: String) -> String {
        switch self {
        case .unchanged, .custom: key
        case .folded: key.filter { $0 != "_" && $0 != "-" }.lowercased()
        case .fromSnakeCase: KeyStyle.camelCase(key)
        case .toSnakeCase, .toFoundationSnakeCase: KeyStyle.snakeCase(key, knowsPlurals: self == .toSnakeCase)
        case .fromKebabCase: KeyStyle.camelCase(key, separator: "-")
        case .toKebabCase: KeyStyle.snakeCase(key, knowsPlurals: true, separator: "-")
        case .firstLower: key.prefix(1).lowercased() + key.dropFirst()
        case .firstUpper: key.prefix(1).uppercased() + key.dropFirst()
        case .flexible: key.filter { $0 != "_" && $0 != "-" && !$0.isWhitespace }.lowercased()
        }
    }

    /// As Foundation's: underscores at either end stay, and a single word is left as it is.
    private static func camelCase(_ key: String, separator: Unicode.Scalar = "_") -> String {
        guard key.utf8.contains(UInt8(ascii: separator)) else { return key }
        let words: [Substring] = key.split(separator: Character(separator))
        guard words.count > 1, let first = words.first, let last = words.last else { return key }
        let rest: [String] = words.dropFirst().map { word in
            word.unicodeScalars.allSatisfy { $0 >= "a" && $0 <= "z" }
                ? word.prefix(1).uppercased() + word.dropFirst() : word.capitalized
        }
        return key[..<first.startIndex] + first.lowercased() + rest.joined() + key[last.endIndex...]
    }

    /// A run of capitals is one word, less its last letter if small letters follow. With `knowsPlurals`, a lone `s` belongs
    /// to the run.
    private static func snakeCase(_ key: String, knowsPlurals: Bool, separator: String = "_") -> String {
        // Whole characters are looked at, so that a letter is never parted from its combining mark.
        let letters: [Character] = Array(key)
        func first(of set: CharacterSet, from start: Int) -> Int? {
            letters[start...].firstIndex { $0.unicodeScalars.first.map(set.contains) == true }
        }
        var starts: [Int] = [0]
        var position: Int = 1
        while position < letters.count, let capital = first(of: .uppercaseLetters, from: position) {
            starts.append(capital)
            guard let small = first(of: .lowercaseLetters, from: capital) else { break }
            let isPlural: Bool =
                knowsPlurals && letters[small] == "s" && letters.dropFirst(small + 1).first?.isLowercase != true
            if small > capital + 1, !isPlural { starts.append(small - 1) }
            position = small + 1
        }
        return zip(starts, starts.dropFirst() + [letters.count])
            .map { String(letters[$0..<$1]).lowercased() }.joined(separator: separator)
    }
}
