import Foundation

extension String: SmartPatchable {
    /// Takes a number as the text that was sent, so `6.10` gives `"6.10"`.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<String> {
        if policy.isLoose, let flag = value.bool { return .converted(flag.description) }
        return value.readingText { $0 }
    }
}

extension URL: SmartPatchable {
    /// Takes text that `URL(string:)` accepts, except the empty string.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<URL> {
        guard policy.isLoose else { return value.readingText { $0.isEmpty ? nil : URL(string: $0) } }
        return value.readingText { $0.contains("://") ? URL(string: $0.escapedForURL) : nil }
    }
}

extension Data: SmartPatchable {
    /// Takes text in strict Base64.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<Data> {
        guard policy.isLoose else { return value.readingText { Data(base64Encoded: $0) } }
        return value.string.map { .exact(Data($0.utf8)) } ?? .unusable
    }
}

extension SmartValue {
    fileprivate func readingText<Value>(_ read: (String) -> Value?) -> SmartConversion<Value> {
        text.flatMap(read).map { string != nil ? .exact($0) : .converted($0) } ?? .unusable
    }
}
