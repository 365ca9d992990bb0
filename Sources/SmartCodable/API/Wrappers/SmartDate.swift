import Foundation

/// A date in whatever format the server sends, whatever the call's date strategy.
///
/// It is written in the format that was declared, else in the one that was read, else as seconds since 1970.
@propertyWrapper
public struct SmartDate: PropertyWrapperable, SmartPropertyCoding, Encodable, Hashable, Sendable {
    private var declared: DateStrategy?
    private var seen: DateStrategy?

    /// The property's value.
    public var wrappedValue: Date?

    /// A wrapper around a value.
    public init(wrappedValue: Date?) { self.wrappedValue = wrappedValue }
    /// A date that is written in `encodeFormat`. That format is tried first on reading, so its unit overrides the guess.
    public init(wrappedValue: Date?, encodeFormat: DateStrategy? = nil) {
        self.wrappedValue = wrappedValue
        self.declared = encodeFormat
    }

    /// A date that starts as nil and is written in `encodeFormat`.
    public init(encodeFormat: DateStrategy?) { self.init(wrappedValue: nil, encodeFormat: encodeFormat) }
}

extension SmartDate: ManagedWrapper {
    package static var hasArguments: Bool { true }
    static var hasOwnForm: Bool { true }
    package static func valueCodec(in catalog: Catalog) -> Codec<Date?> { OptionalCodec(FormattedDateCodec(nil)) }
    package var ownCodec: Codec<Date?>? { declared.map { OptionalCodec(FormattedDateCodec($0)) } }

    package var json: SmartValue? {
        wrappedValue.map { date in
            let usual: DateStrategy = seen ?? .timestamp
            if declared == nil, case .timestamp = usual, !date.readsBackAsSeconds {
                return DateStrategy.iso8601.json(for: date)
            }
            return (declared ?? usual).json(for: date)
        }
    }

    package mutating func didRead(at cursor: Cursor) {
        guard declared == nil, !cursor.isNative else { return }
        seen = DateStrategy(of: cursor.dateCandidate, zone: cursor.context.settings.defaultTimeZone) ?? seen
    }
}
