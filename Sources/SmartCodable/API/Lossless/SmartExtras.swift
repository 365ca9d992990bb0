/// Keeps every member of a model's object that no property reads, and writes them back.
///
///     @SmartExtras var extras = SmartObject()
///
/// Members keep their order, and numbers their digits. What lies beside the end of a dotted key is kept inside the
/// objects that lead there. A value that its property could not read is kept too. A property that is written
/// wins over an extra with its key, and what is sent for an ignored property is not kept.
///
/// Other coders do not tell which keys were read. Under them the extras stay under the property's own key.
@propertyWrapper
public struct SmartExtras: Codable, Hashable, Sendable {
    /// What is unread is known only once the whole model has been read, after this wrapper was made. The decoder fills
    /// the box before anybody else has it, and it never changes afterwards.
    fileprivate final class Box: @unchecked Sendable {
        var members: SmartObject
        init(_ members: SmartObject) { self.members = members }
    }

    fileprivate var box: Box

    /// The members that no property read.
    public var wrappedValue: SmartObject {
        get { box.members }
        set { box = Box(newValue) }
    }

    /// A wrapper around some members.
    public init(wrappedValue: SmartObject = SmartObject()) { box = Box(wrappedValue) }

    /// Reads the members of an object.
    public init(from decoder: any Decoder) throws {
        self.init(wrappedValue: try SmartValue(from: decoder).object ?? SmartObject())
    }

    /// Writes the members as an object.
    public func encode(to encoder: any Encoder) throws { try SmartValue.object(wrappedValue).encode(to: encoder) }

    /// Whether two wrappers have the same members.
    public static func == (left: SmartExtras, right: SmartExtras) -> Bool { left.wrappedValue == right.wrappedValue }

    /// Hashes the members.
    public func hash(into hasher: inout Hasher) { hasher.combine(wrappedValue) }
}

extension KeyedDecodingContainer {
    /// Reads the extras, which have no key. A synthesized `init(from:)` picks this overload.
    public func decode(_ type: SmartExtras.Type, forKey key: Key) throws -> SmartExtras {
        try decodeIfPresent(type, forKey: key) ?? SmartExtras()
    }
}

extension KeyedEncodingContainer {
    /// Writes the extras, if there are any. A synthesized `encode(to:)` picks this overload.
    public mutating func encode(_ value: SmartExtras, forKey key: Key) throws {
        func encodePresent(_ value: some Encodable) throws { try encode(value, forKey: key) }
        if !value.isOmitted { try encodePresent(value) }
    }
}

extension SmartExtras: Omissible, CodecSource {
    static var whenAbsent: SmartExtras? { SmartExtras() }
    var isOmitted: Bool { wrappedValue.isEmpty }
    package static func makeCodec(in catalog: Catalog) -> AnyCodec { ExtrasCodec() }
}

private final class ExtrasCodec: Codec<SmartExtras> {
    init() { super.init(traits: .takesProperty) }

    override func describe(_ field: inout Field, declared: Any?) -> AnyCodec {
        field.isFlat = true
        return self
    }
    override func defaultValue(at cursor: Cursor) -> SmartExtras? { SmartExtras() }
    override func shape(at output: Output) -> Shape { .dictionary(keys: .text(nil), values: .anything) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> SmartExtras {
        guard let members = try cursor.tree().object else { throw cursor.mismatch }
        return SmartExtras(wrappedValue: members)
    }

    override func read(_ property: Property, declared: (Declared) -> SmartExtras?) throws(ReadFailure) -> SmartExtras {
        let current: SmartObject? = property.isUpdating ? declared(.current)?.wrappedValue : nil
        let (extras, object): (SmartExtras, Cursor) = (SmartExtras(), property.object)
        object.context.journal.completions.append {
            do {
                let unread: SmartValue = .object(try Self.unread(in: object))
                // An extra that stood in for a property's unusable value ends when the update gives the property a value.
                let taken: Set<String> = Set(
                    object.members(style: .unchanged).filter { object.document[$0.value].marks.contains(.read) }.map(
                        \.name))
                var all: SmartValue =
                    current.map { .object(SmartObject(distinct: $0.filter { !taken.contains($0.key) })) } ?? unread
                if current != nil { all.merge(unread, as: .patch) }
                extras.box.members = all.object ?? SmartObject()
            } catch {
                _ = object.context.end(with: error)
            }
        }
        return extras
    }

    private static func unread(in object: Cursor) throws -> SmartObject {
        guard object.context.hasRoom() else { throw SmartValueError(.stackExhausted) }
        let document: Document = object.document
        var (members, seen): ([(String, SmartValue)], Set<String>) = ([], [])
        for (key, node) in object.members(style: .unchanged)
        where seen.insert(key).inserted && !document[node].marks.contains(.read) {
            // Dotted keys may have read every element of a list.
            if document[node].kind == .array, document[node].count > 0,
                document.elements(of: node).allSatisfy({ document[$0].marks.contains(.read) })
            {
                continue
            }
            object.at(node).noteRepeatedWork()
            let isPassedThrough: Bool = document[node].kind == .object && document[node].marks.contains(.opened)
            let value: SmartValue =
                isPassedThrough ? .object(try unread(in: object.at(node))) : try document.value(at: node)
            if !isPassedThrough || document[node].count == 0 || value.object?.isEmpty == false {
                members.append((key, value))
            }
        }
        return SmartObject(members)
    }

    override func write(_ extras: SmartExtras, to output: Output) throws {
        try output.write(.object(extras.wrappedValue))
    }

    override func write(_ extras: SmartExtras, as property: PropertyOutput) throws {
        if !extras.isOmitted { try property.write(isFlat: true) { try write(extras, to: $0) } }
    }
}
