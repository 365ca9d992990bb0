import Foundation

/// Reads and writes data as Base64.
public struct SmartDataTransformer: ValueTransformable, Sendable {
    /// The property's type.
    public typealias Object = Data
    /// What is written.
    public typealias JSON = String

    /// The transformer.
    public init() {}

    /// The data of a string in Base64, or of a property list.
    public func transformFromJSON(_ value: Any) -> Data? {
        (value as? String).flatMap { SmartValue.string($0).converted(to: Data.self) } ?? value as? Data
    }

    /// The data in Base64.
    public func transformToJSON(_ value: Data) -> String? { value.base64EncodedString() }
}

/// Writes a date in one format, and reads that format or any that can be guessed.
public struct SmartDateTransformer: ValueTransformable, Sendable {
    /// The property's type.
    public typealias Object = Date
    /// What is written: a `Double` for a timestamp, otherwise a `String`.
    public typealias JSON = Any

    private let strategy: SmartDate.DateStrategy

    /// A transformer that writes `strategy` and tries it first when reading.
    public init(strategy: SmartDate.DateStrategy) { self.strategy = strategy }

    /// The date of a number or string, or of a property list.
    public func transformFromJSON(_ value: Any) -> Date? {
        guard case .json(let json) = NativeValue(value) else { return value as? Date }
        return strategy.date(from: json) ?? json.converted(to: Date.self)
    }

    /// The date in the transformer's format.
    public func transformToJSON(_ value: Date) -> Any? {
        let json: SmartValue = strategy.json(for: value)
        if let text = json.string { return text }
        return json.number?.double
    }
}

extension SmartDateTransformer: DateTransforming {
    func date(from value: SmartValue) -> Date? { strategy.date(from: value) }
}

/// Reads a URL from text that may lack a prefix or need escaping.
public struct SmartURLTransformer: ValueTransformable, Sendable {
    /// The property's type.
    public typealias Object = URL
    /// What is written.
    public typealias JSON = String

    private let prefix: String
    private let shouldEncode: Bool

    /// A transformer that puts `prefix` before text that has no scheme. Encoding keeps escapes and a fragment as they are.
    public init(prefix: String? = nil, shouldEncodeURLString: Bool = true) {
        self.prefix = prefix ?? ""
        self.shouldEncode = shouldEncodeURLString
    }

    /// The URL of a string that is not empty.
    public func transformFromJSON(_ value: Any) -> URL? {
        guard let text = value as? String, !text.isEmpty else { return value as? URL }
        let scheme: Substring = text.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || "+-.".contains($0)) }
        let isAbsolute: Bool = !scheme.isEmpty && text.dropFirst(scheme.count).hasPrefix("://")
        // A prefix that ends in a query, as a proxy's does, is meant to stand before a whole URL.
        let whole: String = text.hasPrefix(prefix) || (isAbsolute && !prefix.contains("?")) ? text : prefix + text
        return URL(string: shouldEncode ? whole.escapedForURL : whole)
    }

    /// The absolute string.
    public func transformToJSON(_ value: URL) -> String? { value.absoluteString }
}

extension SmartDataTransformer: ShapedTransformer { var shape: Shape { .text(.base64) } }
extension SmartDateTransformer: ShapedTransformer { var shape: Shape { strategy.shape } }
extension SmartURLTransformer: ShapedTransformer { var shape: Shape { .text(.url) } }
