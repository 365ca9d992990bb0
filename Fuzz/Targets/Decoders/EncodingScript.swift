import Foundation
import SmartCompat

/// Calls an encoder's containers in the order that some bytes dictate, and builds the tree that has to come of it.
final class EncodingScript: Encodable {
    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    /// A value of the expected tree. One that is never filled is `{}`.
    private final class Node {
        var scalar: SmartValue?
        var elements: [Node]?
        var members: [String: Node] = [:]

        init(_ scalar: SmartValue? = nil) { self.scalar = scalar }

        var tree: SmartValue {
            scalar ?? elements.map { .array($0.map(\.tree)) } ?? .object(SmartObject(members.map { ($0, $1.tree) }))
        }
    }

    private enum Place {
        case keyed(KeyedEncodingContainer<Key>)
        case unkeyed(any UnkeyedEncodingContainer)
        case unopened(any Encoder)
        case filled
    }

    private struct Refusal: Error { let calls: Int }

    private let bytes: [UInt8]
    private let throwsAtEnd: Bool
    private let root: Node = Node()

    private init(_ bytes: some Sequence<UInt8>, throwsAtEnd: Bool) {
        (self.bytes, self.throwsAtEnd) = (Array(bytes), throwsAtEnd)
    }

    static func check(_ bytes: [UInt8], isPretty: Bool) throws {
        let script: EncodingScript = EncodingScript(bytes.prefix(400), throwsAtEnd: false)
        let encoder: SmartJSONEncoder = SmartJSONEncoder()
        encoder.outputFormatting = isPretty ? .prettyPrinted : []
        do {
            let written: SmartValue = try SmartValue(parsing: encoder.encode(script))
            try require(written == script.root.tree, "the encoder wrote \(written), not \(script.root.tree)")
        } catch let refusal as Refusal {
            // A value that wrote out of order cannot be taken back, so its error ends the call even if it is caught.
            try require(refusal.calls > 2, "an error that was caught ended the call")
        }
    }

    func encode(to encoder: any Encoder) throws {
        var places: [(place: Place, node: Node)] = [(.keyed(encoder.container(keyedBy: Key.self)), root)]
        var rest: ArraySlice<UInt8> = bytes[...]
        while let choice = rest.popFirst(), let call = rest.popFirst() {
            let position: Int = Int(choice) % places.count
            let (place, node): (Place, Node) = places[position]
            // The last two calls encode a value that runs a script of its own; one of them then throws.
            let inner: EncodingScript = EncodingScript(
                rest.prefix(call & 7 >= 6 ? Int(call >> 4) : 0), throwsAtEnd: call & 7 == 7)
            rest = rest.dropFirst(inner.bytes.count)
            switch place {
            case .keyed(let container): places += try write(call, inner, to: container, node)
            case .unkeyed(let container): places += try write(call, inner, to: container, node)
            case .unopened(let encoder): places[position].place = try open(call, encoder, node)
            case .filled: break
            }
        }
        if throwsAtEnd { throw Refusal(calls: bytes.count / 2) }
    }

    /// Each kind of value has keys of its own, since Foundation traps when a key changes its kind.
    private func write(_ call: UInt8, _ inner: EncodingScript, to object: KeyedEncodingContainer<Key>, _ node: Node)
        throws
        -> [(Place, Node)]
    {
        var object: KeyedEncodingContainer<Key> = object
        let key: Key = Key(
            stringValue: ["", "a", "\"\n", "a key of many bytes é"][Int(call >> 3 & 3)] + "\(min(call & 7, 6))")
        var child: Node = Node()
        var opened: Place?
        switch call & 7 {
        case 0:
            try object.encode(Int(call), forKey: key)
            child.scalar = .number(SmartNumber(call))
        case 1:
            try object.encode(["k": [true]], forKey: key)
            child.scalar = ["k": [true]]
        case 2:
            child = node.members[key.stringValue] ?? child
            opened = .keyed(object.nestedContainer(keyedBy: Key.self, forKey: key))
        case 3:
            child = node.members[key.stringValue] ?? child
            child.elements = child.elements ?? []
            opened = .unkeyed(object.nestedUnkeyedContainer(forKey: key))
        case 4: opened = .unopened(object.superEncoder(forKey: key))
        case 5:
            try object.encodeNil(forKey: key)
            child.scalar = .null
        default:
            guard (try? object.encode(inner, forKey: key)) != nil else { return [] }
            child = inner.root
        }
        node.members[key.stringValue] = child
        return opened.map { [($0, child)] } ?? []
    }

    private func write(_ call: UInt8, _ inner: EncodingScript, to array: any UnkeyedEncodingContainer, _ node: Node)
        throws
        -> [(Place, Node)]
    {
        var array: any UnkeyedEncodingContainer = array
        try require(array.count == node.elements?.count, "an array miscounts its elements")
        var child: Node = Node()
        var opened: Place?
        switch call & 7 {
        case 0, 1:
            try array.encode("\(call)")
            child.scalar = .string("\(call)")
        case 2: opened = .keyed(array.nestedContainer(keyedBy: Key.self))
        case 3:
            child.elements = []
            opened = .unkeyed(array.nestedUnkeyedContainer())
        case 4, 5: opened = .unopened(array.superEncoder())
        default:
            guard (try? array.encode(inner)) != nil else { return [] }
            child = inner.root
        }
        node.elements?.append(child)
        return opened.map { [($0, child)] } ?? []
    }

    private func open(_ call: UInt8, _ encoder: any Encoder, _ node: Node) throws -> Place {
        if call % 3 == 0 { return .keyed(encoder.container(keyedBy: Key.self)) }
        if call % 3 == 1 {
            node.elements = []
            return .unkeyed(encoder.unkeyedContainer())
        }
        var single: any SingleValueEncodingContainer = encoder.singleValueContainer()
        try single.encode([1.5])
        node.scalar = [1.5]
        return .filled
    }
}
