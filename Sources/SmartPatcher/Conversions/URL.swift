import Foundation

extension URL: SmartPatchable {
    /// Takes text, without the blanks around it and escaped where it is not yet. Blank text and numbers are no URL.
    ///
    /// The outcome is exact if Foundation reads the same URL. It does not for `x%20y z`, which it makes `x%2520y%20z`.
    public static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<URL> {
        if policy.isLoose { return value.readingText { $0.contains("://") ? URL(string: $0.escapedForURL) : nil } }
        guard let text = value.string else { return .unusable }
        if let url = exactReading(of: text) { return .exact(url) }
        let trimmed: String = text.trimmingCharacters(in: .whitespacesAndNewlines)
        guard let url = foundationReading(of: escapingAllButHost(trimmed)) else { return .unusable }
        return url == foundationReading(of: text) ? .exact(url) : .converted(url)
    }

    /// Foundation's URL, if it has plainly misread nothing.
    package static func exactReading(of text: String) -> URL? {
        foundationReading(of: text).flatMap {
            text.withBytes(hasNothingToMisread) || $0.absoluteString == text ? $0 : nil
        }
    }

    /// The URL that Foundation's `JSONDecoder` makes of a string; nil where it throws.
    package static func foundationReading(of text: String) -> URL? {
        guard !text.isEmpty else { return nil }
        // Where nothing needs an escape this gives the same URL in half the time.
        if #available(macOS 14, iOS 17, tvOS 17, watchOS 10, *),
            let url = URL(string: text, encodingInvalidCharacters: false)
        {
            return url
        }
        return URL(string: text)
    }

    /// Whether the text has no escape that could be escaped again, and visible ASCII at both ends.
    private static func hasNothingToMisread(_ text: Bytes) -> Bool {
        let visible: ClosedRange<UInt8> = UInt8(ascii: "!")...UInt8(ascii: "~")
        return visible.contains(text.first ?? 0) && visible.contains(text.last ?? 0)
            && text.baseAddress.flatMap { memchr($0, Int32(UInt8(ascii: "%")), text.count) } == nil
    }

    /// The host is left to Foundation, since one that is not ASCII needs Punycode and not escapes.
    private static func escapingAllButHost(_ text: String) -> String {
        let scalars: Substring.UnicodeScalarView = text[...].unicodeScalars
        let scheme: Substring.UnicodeScalarView = scalars.prefix { !"/?#".unicodeScalars.contains($0) }
        let rest: Substring.UnicodeScalarView = scalars[scheme.endIndex...]
        guard scheme.isEmpty || scheme.last == ":", rest.starts(with: "//".unicodeScalars) else {
            return text.escapedForURL
        }
        let authority: Substring.UnicodeScalarView = rest.dropFirst(2).prefix { !"/?#".unicodeScalars.contains($0) }
        let host: Substring.UnicodeScalarView = authority[(authority.lastIndex(of: "@") ?? authority.startIndex)...]
        return String(scalars[..<host.startIndex]).escapedForURL + String(host)
            + String(scalars[host.endIndex...]).escapedForURL
    }
}
