import Foundation

extension SmartValue: CustomStringConvertible {
    /// How a value is laid out as text.
    public struct WritingOptions: OptionSet, Sendable {
        /// The bits of the set.
        public let rawValue: Int
        /// The options with the given bits.
        public init(rawValue: Int) { self.rawValue = rawValue }

        /// One member or element a line, indented by two blanks.
        public static let prettyPrinted: WritingOptions = WritingOptions(rawValue: 1)
        /// Keys in the order of their UTF-8, not of the document.
        public static let sortedKeys: WritingOptions = WritingOptions(rawValue: 2)
        /// `/` as `\/`, as Foundation writes it.
        public static let escapingSlashes: WritingOptions = WritingOptions(rawValue: 4)
    }

    /// Reads RFC 8259 JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.
    ///
    /// Of repeated keys the first counts.
    /// - Throws: ``SmartParseError``, with line, column and cause, for any other text.
    public init(parsing data: Data) throws { self = try data.withBytes { try SmartValue(parsing: $0, syntax: []) } }

    /// Reads RFC 8259 JSON.
    /// - Throws: ``SmartParseError``, with line, column and cause, for any other text.
    public init(parsing text: String) throws { self = try text.withBytes { try SmartValue(parsing: $0, syntax: []) } }

    package init(parsing text: Bytes, syntax: Syntax) throws {
        var repairs: [TextRepair]?
        let document: Document = try Document(parsing: text, syntax: syntax, repairs: &repairs)
        defer { document.deallocate() }
        self = try document.value(at: 0)
    }

    /// The value as JSON in UTF-8.
    /// - Throws: ``SmartValueError`` if it holds NaN or infinity, or is nested more than 512 levels deep.
    public func jsonData(options: WritingOptions = []) throws -> Data {
        var writer: JSONWriter = JSONWriter(escapesSlashes: options.contains(.escapingSlashes))
        try writer.write(self, options: options)
        return writer.takeData()
    }

    /// The value as JSON text.
    /// - Throws: ``SmartValueError`` if it holds NaN or infinity, or is nested more than 512 levels deep.
    public func jsonString(options: WritingOptions = []) throws -> String {
        String(decoding: try jsonData(options: options), as: UTF8.self)
    }

    /// Compact JSON, for reading: NaN and infinity appear as bare words.
    public var description: String {
        var writer: JSONWriter = JSONWriter()
        try? writer.write(self, options: [], checked: false)
        return writer.string
    }
}
