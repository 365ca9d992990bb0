import Foundation

/// Reads a query string or a form body (`application/x-www-form-urlencoded`).
///
/// Each value is text, and becomes its property's type by the usual conversions. It is never read as JSON. A list is
/// `a[0]=x&a[1]=y`, `a[]=x&a[]=y`, `a=x&a=y`, or one value. A form may have 32 levels and 4 MiB.
public struct SmartFormDecoder: Sendable {
    /// The strategies, as for JSON.
    public var settings: SmartDecodingSettings

    /// A decoder with these settings.
    public init(settings: SmartDecodingSettings = SmartDecodingSettings()) { self.settings = settings }

    /// Reads a form, which may start with `?`.
    /// - Throws: `DecodingError`, which is `dataCorrupted` if the text is no form or passes a limit.
    public func decode<T: Decodable>(_ type: T.Type, from text: String) throws -> T {
        try decode(type, from: Data(text.utf8))
    }

    /// Reads a form in UTF-8.
    /// - Throws: `DecodingError`, which is `dataCorrupted` if the text is no form or passes a limit.
    public func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        var settings: SmartDecodingSettings = settings
        settings.wrapsSingleValues = true
        return try DecodingContext(settings, to: .form).decode(type, from: .tree(FormParser.tree(of: data)))
    }
}
