import Foundation

/// Writing a value by KakaJSON's rules, as a whole call.
enum LooseOutput {
    /// JSON text; for a string, the string itself. Nil for a value that is left out, and for a cycle.
    static func text(of value: Any, prettyPrinted: Bool) -> String? {
        var settings: SmartEncodingSettings = SmartEncodingSettings(useMappedKeys: true)
        if prettyPrinted { settings.outputFormatting = .prettyPrinted }
        guard let text = try? run(EncodingContext(settings), on: value).text({ $0.string }) else { return nil }
        return text.utf8.first == .quote ? (try? SmartValue(parsing: text))?.string : text
    }

    /// Dictionaries and arrays. Nil for a value that is left out, and for a cycle.
    static func native(of value: Any) -> Any? {
        let context: EncodingContext = EncodingContext(SmartEncodingSettings(useMappedKeys: true))
        context.nativeNumbers = [:]
        return try? run(context, on: value).native()
    }

    /// Runs the call, and logs what it left out, or why it failed, if the Sentinel asks.
    private static func run(_ context: EncodingContext, on value: Any) throws -> EncodingContext {
        var problems: [SmartDiagnostic] = []
        func add(_ detail: String, at path: SmartPath, _ action: SmartDiagnostic.Action) {
            problems.append(
                SmartDiagnostic(path: path, kind: .invalid, expected: "JSON", found: "", action: action, detail: detail)
            )
        }
        defer {
            for (path, reason) in context.omissions { add(reason, at: path, .dropped) }
            if !problems.isEmpty {
                SmartSentinel.publish(
                    SmartReport(typeName: name(of: type(of: value)), diagnostics: problems),
                    level: SmartSentinel.debugMode)
            }
        }
        do { try context.run(type(of: value)) { try $0.write(loosely: value) } } catch EncodingError.invalidValue(
            let cause, let place)
        {
            add(place.debugDescription, at: [], .failedModel)
            throw EncodingError.invalidValue(cause, place)
        }
        return context
    }
}

extension Output {
    /// Writes any value by its dynamic type.
    /// - Throws: `Omission` for nil, and for what JSON cannot hold.
    func write(loosely value: Any?) throws {
        guard let inner = unwrapped(value) else { throw Omission() }
        try context.catalog.anyLooseCodec(for: type(of: inner)).write(any: inner, to: self)
    }

    /// Writes a value whose type has no more to say than what the value holds.
    func write(contentOf value: Any) throws {
        switch NativeValue(loosely: value) {
        case .json(.null): throw Omission()
        case .json(.number(let number)): try write(number, of: value)
        case .json(.array(let elements)): try write(elements: elements) { try $1.write(contentOf: $0) }
        case .json(.object(let members)):
            try write(members: members.sorted { $0.key < $1.key }) { try $1.write(contentOf: $0) }
        case .json(let scalar): try write(scalar)
        case .array(let elements): try write(elements: elements) { try $1.write(loosely: $0) }
        case .object(let members): try write(members: members) { try $1.write(loosely: $0) }
        case .other(let date as Date): try write(SmartNumber(date.timeIntervalSince1970), of: date)
        case .other(let url as URL): try write(.string(url.absoluteString))
        case .other(let data as Data):
            // Text is read back as its UTF-8, so any other data has to be a list of its bytes.
            let text: String = String(decoding: data, as: UTF8.self)
            guard text.utf8.elementsEqual(data) else {
                return try write(elements: Array(data)) { try $1.write(contentOf: $0) }
            }
            try write(.string(text))
        case .other(let id as UUID): try write(.string(id.uuidString))
        case .other(let other):
            // Objective-C's collections put an object round a struct or enum, which only a cast opens.
            let inner: Any? = other as? any Convertible ?? other as? any ConvertibleEnum ?? other as? any SmartMappable
            guard type(of: other) is AnyClass, let inner, !(type(of: inner) is AnyClass) else { throw Omission() }
            try write(loosely: inner)
        }
    }

    private func write(_ number: SmartNumber, of value: Any) throws {
        guard number.isFinite else { throw omission(because: "JSON has no NaN or infinity") }
        let type: Any.Type = Swift.type(of: value)
        if type == Decimal.self || type is NSDecimalNumber.Type { return try write(.string(number.description)) }
        if context.nativeNumbers != nil {
            let isInteger: Bool = type is NSNumber.Type ? number.isWhole : type is any BinaryInteger.Type
            let native: Any = type == Date.self ? number.nearestDouble : isInteger ? value : number.decimalObject
            context.nativeNumbers?[context.stream.writer.output.count] = native
        }
        try write(.number(number))
    }

    private func omission(because reason: String) -> Omission {
        if SmartSentinel.debugMode != .none { context.omissions.append((SmartPath(codingPath), reason)) }
        return Omission()
    }
}

extension SmartNumber {
    /// An `NSDecimalNumber` of the same digits, unless it would drop some, as it does near the ends of its range.
    fileprivate var decimalObject: NSNumber {
        guard let decimal, SmartNumber(decimal) == self else { return object }
        return NSDecimalNumber(decimal: decimal)
    }
}
