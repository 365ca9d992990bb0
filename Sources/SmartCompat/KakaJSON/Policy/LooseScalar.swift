import Foundation

/// The codec of a scalar inside a `Convertible` model; nil for any other type.
func looseScalarCodec(for type: Any.Type) -> AnyCodec? {
    func codec<Base: SmartPatchable, Value>(_ family: ScalarFamily, _ wrap: @escaping (Base) -> Value) -> AnyCodec {
        let loose: AnyCodec = CustomCodec(LooseScalar(family: family, wrap: wrap))
        return scalarCodec(for: Value.self, otherwise: loose) ?? loose
    }
    func same<Value: SmartPatchable>(_ type: Value.Type, _ family: ScalarFamily) -> AnyCodec {
        codec(family) { (value: Value) in value }
    }
    if type == String.self { return same(String.self, .text) }
    if type == Bool.self { return same(Bool.self, .bool) }
    if type == Date.self { return same(Date.self, .date) }
    if type == URL.self { return same(URL.self, .url) }
    if type == UUID.self { return same(UUID.self, .uuid) }
    if type == Data.self { return same(Data.self, .data) }
    if type == NSString.self { return codec(.text) { (text: String) in NSString(string: text) } }
    if type == NSMutableString.self { return codec(.text) { (text: String) in NSMutableString(string: text) } }
    if type == NSNumber.self { return codec(.number) { (number: NumberObject) in number.object } }
    if type == NSDecimalNumber.self { return codec(.number) { (number: Decimal) in NSDecimalNumber(decimal: number) } }
    if type == NSDate.self { return codec(.date) { (date: Date) in date as NSDate } }
    if type == NSURL.self { return codec(.url) { (url: URL) in url as NSURL } }
    if type == NSData.self { return codec(.data) { (data: Data) in NSData(data: data) } }
    if type == NSMutableData.self { return codec(.data) { (data: Data) in NSMutableData(data: data) } }
    guard type == Decimal.self || scalarCodec(for: type, otherwise: nil) != nil else { return nil }
    return (type as? any SmartPatchable.Type).map { same($0, .number) }
}

/// The sorts of scalar. A cast stays within one; a conversion may cross.
private enum ScalarFamily { case number, bool, text, date, url, data, uuid }

/// A scalar that SmartPatcher converts as `Base`, which is `Value` itself or the Swift form of a Foundation class.
private struct LooseScalar<Base: SmartPatchable, Value>: CodecRules {
    /// Interpolation recurses with no guard, so it gets only what fits the room that the stack guard keeps.
    private static var mostInterpolatedLevels: Int { 16 }

    let family: ScalarFamily
    let wrap: (Base) -> Value

    func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        guard !cursor.isNull else { throw ReadFailure(.null) }
        guard cursor.converts else { return try cast(at: cursor) }
        switch conversion(at: cursor) {
        case .exact(let base): return wrap(base)
        case .converted(let base), .guessed(let base):
            cursor.note(.wrongType, expected: Value.self, action: .converted)
            return wrap(base)
        case .outOfRange: throw ReadFailure(.outOfRange)
        case .unusable: throw ReadFailure(.wrongType)
        }
    }

    func write(_ value: Value, to output: Output) throws { try output.write(contentOf: value) }

    /// The value, if `as?` would give it on a platform that bridges Foundation's classes.
    private func cast(at cursor: Cursor) throws(ReadFailure) -> Value {
        let json: SmartValue = cursor.isNative ? .null : cursor.document.shallowValue(at: cursor.node)
        let isNumeric: Bool = json.number != nil || json.bool != nil
        if isNumeric, Value.self == NSNumber.self {
            let object: NSNumber? =
                cursor.boxed as? NSNumber ?? json.number?.object ?? json.bool.map { NSNumber(value: $0) }
            if let value = object as? Value { return value }
        }
        // An `NSNumber` does not tell booleans from 0 and 1.
        let isBit: Bool =
            family == .bool ? json.bool != nil || json == 0 || json == 1 : family == .number && json.bool != nil
        let isSameFamily: Bool = family == .number ? isNumeric : family == .text ? json.string != nil : true
        // A date, URL, UUID or data is written as a number or as text, and has to be read back from that in a list too.
        switch conversion(at: cursor) {
        case .exact(let base) where isBit || isSameFamily, .converted(let base) where isBit: return wrap(base)
        default: throw ReadFailure(.wrongType)
        }
    }

    private func conversion(at cursor: Cursor) -> SmartConversion<Base> {
        guard !cursor.isNative, !cursor.entry.isContainer, !cursor.source.hasOriginals else {
            return unusualConversion(at: cursor)
        }
        return Base.conversion(from: cursor.document.shallowValue(at: cursor.node), policy: .loose)
    }

    /// It is a function of its own because the types that it mentions are looked up on entry.
    @inline(never)
    private func unusualConversion(at cursor: Cursor) -> SmartConversion<Base> {
        func via(_ value: SmartValue) -> SmartConversion<Base> {
            value.converted(to: Base.self, policy: .loose).map { .converted($0) } ?? .unusable
        }
        guard cursor.isNative || cursor.entry.isContainer else {
            // Swift's own numbers keep Swift's spelling, as in `25.0`.
            if family == .text, cursor.kind == .number, cursor.source.hasOriginals,
                !(type(of: cursor.boxed) is AnyClass)
            {
                return via(.string("\(cursor.boxed)"))
            }
            return Base.conversion(from: cursor.document.shallowValue(at: cursor.node), policy: .loose)
        }
        var other: Any?
        if cursor.isNative, case .other(let value) = NativeValue(cursor.boxed) { other = value }
        switch (family, other) {
        case (.date, let base as Base), (.url, let base as Base), (.data, let base as Base), (.uuid, let base as Base):
            return .exact(base)
        case (.number, let date as Date), (.bool, let date as Date):
            return via(.number(SmartNumber(date.timeIntervalSince1970)))
        case (.text, let date as Date):
            return via(.number(SmartNumber(date.timeIntervalSince1970.rounded(.towardZero))))
        case (.text, let url as URL):
            return via(.string((url.isFileURL ? url.standardizedFileURL : url).absoluteString))
        case (.data, nil) where cursor.kind == .array:
            let bytes: [UInt8] = cursor.document.elements(of: cursor.node).compactMap {
                cursor.document.plainInteger(at: $0)
            }
            return bytes.count == cursor.entry.count
                ? (Data(bytes) as? Base).map { .exact($0) } ?? .unusable : .unusable
        case (.text, _) where cursor.isNested(within: Self.mostInterpolatedLevels):
            return via(.string("\(cursor.boxed)"))
        default: return .unusable
        }
    }
}

/// An `NSNumber` that holds a `Double`, or an integer that a `Double` would alter.
private struct NumberObject: SmartPatchable {
    let object: NSNumber

    static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<NumberObject> {
        Double.conversion(from: value, policy: policy).map { double in
            guard abs(double) >= 0x1p53 else { return NumberObject(object: NSNumber(value: double)) }
            let exact: NSNumber? =
                value.converted(to: Int64.self, policy: policy).map { NSNumber(value: $0) }
                ?? value.converted(to: UInt64.self, policy: policy).map { NSNumber(value: $0) }
            return NumberObject(object: exact ?? NSNumber(value: double))
        }
    }
}
