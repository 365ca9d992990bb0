import Foundation

/// A date in whatever format the server sends, whatever the call's date strategy.
///
/// It is written in the format that was declared, else in the one that was read, else as seconds since 1970.
@propertyWrapper
public struct SmartDate: PropertyWrapperable, SmartPropertyCoding, Hashable, Sendable {
    private var declared: DateStrategy?
    private var seen: DateStrategy?

    /// The property's value.
    public var wrappedValue: Date?

    /// A wrapper around a value.
    public init(wrappedValue: Date?) { self.wrappedValue = wrappedValue }
    /// Reads the wrapped value.
    public init(from decoder: any Decoder) throws { self = try Self.read(from: decoder) }
    /// Writes the wrapped value.
    public func encode(to encoder: any Encoder) throws { try write(to: encoder) }

    /// A date that is written in `encodeFormat`. That format is tried first on reading, so its unit overrides the guess.
    public init(wrappedValue: Date?, encodeFormat: DateStrategy? = nil) {
        self.wrappedValue = wrappedValue
        self.declared = encodeFormat
    }

    /// A date that starts as nil and is written in `encodeFormat`.
    public init(encodeFormat: DateStrategy?) { self.init(wrappedValue: nil, encodeFormat: encodeFormat) }
}

extension SmartDate: ManagedWrapper {
    static var hasArguments: Bool { true }
    static var hasOwnForm: Bool { true }
    static func makeValueReader() -> Reader<Date?> { OptionalReader(GuessingReader(nil)) }
    var valueReader: Reader<Date?>? { declared.map { OptionalReader(GuessingReader($0)) } }
    var json: SmartValue? {
        wrappedValue.map { (declared ?? seen)?.json(for: $0) ?? DateStrategy.timestamp.json(for: $0) }
    }

    mutating func didRead(at site: ValueDecoder) {
        if declared == nil, site.nativeDate == nil {
            seen = DateStrategy(of: site.document.shallowValue(at: site.node)) ?? seen
        }
    }
}

private final class GuessingReader: Reader<Date> {
    private let format: SmartDate.DateStrategy?

    init(_ format: SmartDate.DateStrategy?) {
        self.format = format
        super.init()
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Date {
        if let date = site.nativeDate ?? format?.date(from: site.document.shallowValue(at: site.node)) { return date }
        return try site.convert()
    }
}
