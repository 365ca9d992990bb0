import Foundation

extension SmartValue: Codable, Defaultable {
    /// Null.
    public static var defaultValue: SmartValue { .null }

    /// Takes the value as it was sent. Under ``SmartJSONDecoder`` that keeps key order and every digit.
    public init(from decoder: any Decoder) throws { try self.init(from: decoder, readingChildrenAs: Self.self) }

    /// Like `init(from:)`, but a scalar that JSON cannot hold, such as data in a property list, becomes null.
    package init(forgiving decoder: any Decoder) throws { self = try ForgivenValue(from: decoder).tree }

    fileprivate init<Child: DecodedTree>(from decoder: any Decoder, readingChildrenAs child: Child.Type) throws {
        if let ours = ValueDecoder(decoder) {
            do { self = try ours.cursor.tree() } catch { throw ours.cursor.error(for: error, expected: Self.self) }
            return
        }
        var stack: StackGuard = StackGuard.unanchored
        guard stack.hasRoom() else { throw SmartValueError(.stackExhausted) }
        if (try? decoder.container(keyedBy: PathKey.self)) != nil {
            // Only a dictionary is spared the key strategy.
            let members: [String: Child] = try decoder.singleValueContainer().decode([String: Child].self)
            self = .object(SmartObject(members.sorted { $0.key < $1.key }.map { ($0.key, $0.value.tree) }))
        } else if var array = try? decoder.unkeyedContainer() {
            var elements: [SmartValue] = []
            while !array.isAtEnd { elements.append(try array.decode(child).tree) }
            self = .array(elements)
        } else {
            self = try SmartValue(scalarIn: decoder.singleValueContainer())
        }
    }

    private init(scalarIn container: any SingleValueDecodingContainer) throws {
        if container.decodeNil() {
            self = .null
        } else if let text = try? container.decode(String.self) {
            self = .string(text)
        } else if let flag = try? container.decode(Bool.self) {
            self = .bool(flag)
        } else if let integer = try? container.decode(Int64.self) {
            self = .number(SmartNumber(integer))
        } else if let integer = try? container.decode(UInt64.self) {
            self = .number(SmartNumber(integer))
        } else {
            let nearest: SmartNumber = SmartNumber(try container.decode(Double.self))
            let exact: SmartNumber? = (try? container.decode(Decimal.self)).map { SmartNumber($0) }
            self = .number(exact.flatMap { $0.double == nearest.double ? $0 : nil } ?? nearest)
        }
    }

    /// Writes the value as it is.
    public func encode(to encoder: any Encoder) throws {
        if let ours = ValueEncoder(encoder) { return try ours.output.write(self) }
        var stack: StackGuard = StackGuard.unanchored
        guard stack.hasRoom() else { throw SmartValueError(.stackExhausted) }
        var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
        switch self {
        case .null: try container.encodeNil()
        case .bool(let flag): try container.encode(flag)
        case .string(let text): try container.encode(text)
        case .array(let elements): try container.encode(elements)
        case .object(let members): try container.encode(Dictionary(members.map { ($0, $1) }) { first, _ in first })
        case .number(let number):
            if let integer = number.integer(as: Int64.self) { return try container.encode(integer) }
            if let integer = number.integer(as: UInt64.self) { return try container.encode(integer) }
            // Only a JSON encoder takes a `Decimal` for a number. Others write it as a struct.
            if let long = number.longDecimal, type(of: encoder) == EncoderProbe.foundationJSON {
                return try container.encode(long)
            }
            try container.encode(number.nearestDouble)
        }
    }
}

private protocol DecodedTree: Decodable {
    var tree: SmartValue { get }
}

extension SmartValue: DecodedTree { fileprivate var tree: SmartValue { self } }

private struct ForgivenValue: DecodedTree {
    let tree: SmartValue

    init(from decoder: any Decoder) throws {
        do { tree = try SmartValue(from: decoder, readingChildrenAs: Self.self) } catch
            where !(error is SmartValueError)
        {
            tree = .null
        }
    }
}

/// Finds out the type of the `Encoder` that Foundation's `JSONEncoder` hands out, which has no public name.
private struct EncoderProbe: Encodable {
    private struct Found: Error { let type: Any.Type }

    static let foundationJSON: Any.Type? = {
        do { _ = try JSONEncoder().encode(EncoderProbe()) } catch { return (error as? Found)?.type }
        return nil
    }()

    func encode(to encoder: any Encoder) throws { throw Found(type: type(of: encoder)) }
}
