/// The codec of a type that servers send by name, where its own Codable has a form that only Swift writes.
func namedCodec(for type: Any.Type) -> AnyCodec? {
    if type == TimeZone.self {
        return NamedCodec<TimeZone>(shape: .explained(.text(nil), "A time zone, as in Europe/Paris.")) { json, _ in
            json.string.flatMap(TimeZone.init(named:))
        } write: {
            .string($0.identifier)
        }
    }
    if type == Locale.self {
        return NamedCodec<Locale>(shape: .explained(.text(nil), "A locale, as in en-GB.")) { json, _ in
            json.string.flatMap(Locale.init(named:))
        } write: {
            $0.identifier.isEmpty ? nil : .string($0.identifier)
        }
    }
    if #available(macOS 13, iOS 16, tvOS 16, watchOS 9, *), type == Duration.self {
        return NamedCodec<Duration>(shape: .explained(.number, "A duration in seconds.")) { json, _ in
            json.seconds.flatMap(Duration.init(seconds:))
        } write: {
            .number(SmartNumber($0.decimalSeconds))
        }
    }
    return (type as? any SmartOptionSet.Type).map { optionsCodec(for: $0) }
}

private func optionsCodec<Options: SmartOptionSet>(for type: Options.Type) -> AnyCodec {
    let names: [(key: String, value: Options)] = Array(Options.optionNames)
    return NamedCodec<Options>(shape: .list(.choice(names.map { .string($0.key) }))) { json, cursor in
        guard let sent = json.array, sent.allSatisfy({ $0.string != nil }) else { return nil }
        var options: Options = Options()
        for (name, node) in zip(sent, cursor.document.elements(of: cursor.node)) {
            if let known = names.first(where: { $0.key == name.string }) {
                options.formUnion(known.value)
                continue
            }
            guard cursor.fallsBack else { return nil }
            cursor.at(node).note(.unknownCase, expected: type, action: .dropped)
        }
        return options
    } write: { options in
        var (written, rest): ([SmartValue], Options) = ([], options)
        for (name, option) in names where options.isSuperset(of: option) && !rest.isDisjoint(with: option) {
            written.append(.string(name))
            rest.subtract(option)
        }
        return rest.isEmpty ? .array(written) : nil
    }
}

/// Inside a model it is written by name. It reads that form and its own, so that stored values and plain types are as
/// they were.
private final class NamedCodec<Value>: PlainCodec<Value> {
    private let named: (shape: Shape, read: (SmartValue, Cursor) -> Value?, write: (Value) -> SmartValue?)

    init(shape: Shape, read: @escaping (SmartValue, Cursor) -> Value?, write: @escaping (Value) -> SmartValue?) {
        named = (shape, read, write)
        super.init(traits: [.ownForm, .anyForm])
    }

    override func shape(at output: Output) -> Shape { output.isInsideModel ? named.shape : super.shape(at: output) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        try cursor.waitForEnd()
        guard cursor.kind != .object, cursor.converts || cursor.mode.contains(.insideModel),
            let value = named.read(try cursor.tree(), cursor)
        else {
            do { return try super.read(at: cursor) } catch {
                throw cursor.kind == .string ? ReadFailure(.invalid) : error
            }
        }
        return value
    }

    override func write(_ value: Value, to output: Output) throws {
        guard output.isInsideModel, let json = named.write(value) else { return try super.write(value, to: output) }
        try output.write(json)
    }
}
