import Foundation

/// The value inside every `Optional` and `AnyHashable`; nil for an optional that is nil at any depth.
func unwrapped(_ value: Any?) -> Any? {
    guard let value else { return nil }
    let type: Any.Type = Swift.type(of: value)
    if type == AnyHashable.self { return unwrapped((value as? AnyHashable)?.base) }
    guard Runtime.kind(of: type) == .optional, let optional = type as? any AnyOptional.Type else { return value }
    return unwrapped(optional.open(value))
}

extension NativeValue {
    /// What a value holds to KakaJSON, for which a set is a list and a member that is nil is missing.
    init(loosely value: Any) {
        switch NativeValue(value) {
        case .object(let members):
            self = .object(members.compactMap { key, member in unwrapped(member).map { (key, $0) } })
        case .array(let elements): self = .array(elements.map { unwrapped($0) ?? NSNull() })
        case .other(let set as any AnySet): self.init(loosely: set.anyElements)
        case let other: self = other
        }
    }
}

private protocol AnySet {
    var anyElements: [Any] { get }
}

extension Set: AnySet { fileprivate var anyElements: [Any] { map { $0 } } }
extension NSSet: AnySet { fileprivate var anyElements: [Any] { allObjects } }

extension Source {
    /// The source of a caller's value, which keeps each value in it for hooks and casts.
    static func loose(_ value: Any, in context: DecodingContext, at origin: Origin? = nil) throws -> Source {
        Source(
            try DocumentBuilder.document(fromNative: value, keepsAll: true, classify: NativeValue.init(loosely:)),
            in: context, at: origin)
    }
}

extension Cursor {
    /// A value that is nothing like JSON also stands in a document as null.
    var isNull: Bool { kind == .null && !isNative }

    /// The value as hooks and `Any` properties get it: the caller's own, or what `JSONSerialization` would give.
    /// Each container is made once, however many hooks see it.
    var boxed: Any {
        let (source, document): (Source, Document) = (source, document)
        guard source.hasOriginals || document[node].isContainer else { return document.native(scalar: node) }
        return document.native(at: node) {
            source.hasOriginals || document[$0].isContainer ? source.originals[$0] : nil
        } didMake: {
            source.originals[$0] = $1
        }
    }

    /// Whether containers are nested no deeper than this.
    func isNested(within levels: Int) -> Bool {
        guard entry.isContainer else { return true }
        let values: [Int] = kind == .array ? Array(document.elements(of: node)) : document.keys(of: node).map { $0 + 1 }
        return levels > 0 && values.allSatisfy { at($0).isNested(within: levels - 1) }
    }

    /// Whether the value can be handed to Foundation's bridging, which recurses with no guard, in the room that the
    /// stack guard keeps.
    var isSafeToBridge: Bool { isNested(within: 48) }

}

extension Cursor.Mode {
    /// The mode in which a value is read by KakaJSON's rules.
    static let kakaJSON: Cursor.Mode = Cursor.Mode(Policy.kakaJSON).union(.tolerant)
}
