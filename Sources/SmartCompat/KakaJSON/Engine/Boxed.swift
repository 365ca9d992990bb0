import Foundation

/// A value of the user's, with its optionals opened, and what it holds.
struct Boxed {
    enum Content {
        case null
        /// A boolean, number or string.
        case scalar(SmartValue)
        case date(Date)
        case url(URL)
        case data(Data)
        /// An array or set.
        case list([Any])
        case object([String: Any])
        case other
    }

    let value: Any
    let content: Content

    /// Nil for an optional that is nil at any depth.
    init?(_ value: Any?) {
        guard let opened = Boxed.open(value) else { return nil }
        self.init(opened: opened)
    }

    init(opened value: Any) {
        self.value = value
        // `NativeValue` would sort the members, which looking them up does not need.
        if type(of: value) == [String: Any].self, let members = value as? [String: Any] {
            content = .object(members)
            return
        }
        switch NativeValue(value) {
        case .json(let tree): content = Content(tree)
        case .array(let elements): content = .list(elements)
        case .object(let members): content = .object(Dictionary(members) { first, _ in first })
        case .other(let date as Date): content = .date(date)
        case .other(let url as URL): content = .url(url)
        case .other(let data as Data): content = .data(data)
        case .other(let set as any AnySet): content = .list(set.anyElements)
        case .other: content = .other
        }
    }

    /// The value inside every `Optional` and `AnyHashable`.
    static func open(_ value: Any?) -> Any? {
        guard let value else { return nil }
        let type: Any.Type = Swift.type(of: value)
        if type == AnyHashable.self { return open((value as? AnyHashable)?.base) }
        guard Kind(of: type) == .optional, let optional = type as? any AnyOptional.Type else { return value }
        return open(optional.open(value))
    }

    /// Whether containers are nested no deeper than this.
    func isNested(within levels: Int) -> Bool {
        func fits(_ child: Any) -> Bool { Boxed(child)?.isNested(within: levels - 1) ?? true }
        switch content {
        case .list(let elements): return levels > 0 && elements.allSatisfy(fits)
        case .object(let members): return levels > 0 && members.values.allSatisfy(fits)
        default: return true
        }
    }
}

extension Boxed.Content {
    init(_ tree: SmartValue) {
        switch tree {
        case .null: self = .null
        case .array(let elements): self = .list(elements)
        case .object(let members): self = .object(members.reduce(into: [:]) { $0[$1.key] = $1.value })
        default: self = .scalar(tree)
        }
    }

    var isNull: Bool { if case .null = self { true } else { false } }
    var scalar: SmartValue? { if case .scalar(let value) = self { value } else { nil } }

    /// What diagnostics call it.
    var name: String {
        switch self {
        case .null: "null"
        case .scalar(let value): value.kindName
        case .date: "Date"
        case .url: "URL"
        case .data: "Data"
        case .list: "Array"
        case .object: "Dictionary"
        case .other: "another type"
        }
    }
}

private protocol AnySet {
    var anyElements: [Any] { get }
}

extension Set: AnySet { fileprivate var anyElements: [Any] { map { $0 } } }
extension NSSet: AnySet { fileprivate var anyElements: [Any] { allObjects } }
