import Foundation

extension Workspace {
    /// What any value is written as, by its dynamic type.
    func emit(_ value: Any?) -> Emitted? {
        guard let opened = Boxed.open(value) else { return nil }
        let codec: Codec = anyCodec(for: type(of: opened))
        return codec.emitsItself ? codec.emit(boxed: opened, in: self) : emit(native: Boxed(opened: opened))
    }

    func emit<Elements: Sequence>(_ elements: Elements, by emit: (Elements.Element) -> Emitted?) -> Emitted? {
        guard enter() else { return nil }
        defer { leave() }
        var result: [Emitted] = []
        for (position, element) in elements.enumerated() {
            trail?.push(.index(position))
            if let emitted = emit(element) { result.append(emitted) }
            trail?.pop()
        }
        return .array(result)
    }

    private func emit(native boxed: Boxed) -> Emitted? {
        switch boxed.content {
        case .null: nil
        case .other: unboxed(boxed.value).flatMap { emit($0) }
        case .scalar(.number(let number)): emit(number, of: boxed.value)
        case .scalar(let value): value.string.map(Emitted.string) ?? value.bool.map(Emitted.bool)
        case .date(let date): emit(SmartNumber(date.timeIntervalSince1970), of: date)
        case .url(let url): .string(url.absoluteString)
        case .data(let data): String(data: data, encoding: .utf8).map(Emitted.string) ?? omit("The data is not UTF-8")
        case .list(let elements): emit(elements) { emit($0) }
        case .object(let members): emit(members: members)
        }
    }

    /// The struct or enum inside the object that Objective-C's collections put round it, which only a cast opens.
    private func unboxed(_ value: Any) -> Any? {
        guard type(of: value) is AnyClass else { return nil }
        let inner: Any? = value as? any Convertible ?? value as? any ConvertibleEnum ?? value as? any SmartMappable
        return inner.flatMap { type(of: $0) is AnyClass ? nil : $0 }
    }

    private func emit(members: [String: Any]) -> Emitted? {
        guard enter() else { return nil }
        defer { leave() }
        var result: [(key: String, value: Emitted)] = []
        for key in members.keys.sorted() {
            trail?.push(.key(key), isData: true)
            if let emitted = emit(members[key]) { result.append((key, emitted)) }
            trail?.pop()
        }
        return .object(result, native: nil)
    }

    private func emit(_ number: SmartNumber, of value: Any) -> Emitted? {
        guard number.isFinite else { return omit("JSON has no NaN or infinity") }
        let type: Any.Type = Swift.type(of: value)
        if type == Decimal.self || type is NSDecimalNumber.Type { return .string(number.description) }
        if type == Date.self { return .number(number, native: number.double) }
        let isInteger: Bool = type is NSNumber.Type ? number.isWhole : type is any BinaryInteger.Type
        return .number(number, native: isInteger ? value : nil)
    }

    private func omit(_ reason: String) -> Emitted? {
        trail?.addProblem(expected: "JSON", detail: reason, action: .dropped)
        return nil
    }
}
