/// The members of a JSON object: distinct keys, in document order.
///
/// Reading or setting a key takes constant time; removing one is linear.
public struct SmartObject: Sendable, Hashable, RandomAccessCollection {
    /// A key and its value.
    public typealias Element = (key: String, value: SmartValue)

    /// A struct, since Swift frees an array of tuples through slower, generic code.
    struct Member {
        let key: String
        var value: SmartValue
    }

    private var members: [Member]
    /// Present only for objects too large to search.
    private var positions: [String: Int]?

    private static let searchLimit: Int = 48

    /// An object with no members.
    public init() { members = [] }

    /// An object of the given members. Of repeated keys the first counts.
    public init(_ members: some Sequence<(String, SmartValue)>) {
        self.init()
        for (key, value) in members where position(of: key) == nil { append(key, value) }
    }

    /// The caller knows that no key is repeated.
    package init(distinct members: [Element]) {
        self.init(storing: members.map { Member(key: $0.key, value: $0.value) })
    }

    /// The caller knows that no key is repeated.
    @inline(__always)
    init(storing members: [Member]) {
        self.members = members
        if members.count > SmartObject.searchLimit { reindex() }
    }

    /// The position of the first member.
    public var startIndex: Int { 0 }
    /// The position after the last member.
    public var endIndex: Int { members.count }
    /// The keys in order.
    public var keys: [String] { members.map(\.key) }

    /// The member at a position.
    public subscript(position: Int) -> Element { (members[position].key, members[position].value) }

    /// The value of a key. Setting a new key appends it; setting nil removes it.
    public subscript(key: String) -> SmartValue? {
        get { position(of: key).map { members[$0].value } }
        set {
            switch (position(of: key), newValue) {
            case (let position?, let value?): members[position].value = value
            case (nil, let value?): append(key, value)
            case (let position?, nil):
                members.remove(at: position)
                reindex()
            case (nil, nil): break
            }
        }
    }

    /// The value at a position, which can be edited in place.
    package subscript(valueAt position: Int) -> SmartValue {
        get { members[position].value }
        _modify { yield &members[position].value }
    }

    package mutating func removeLast() {
        let key: String = members.removeLast().key
        positions?[key] = nil
    }

    package func position(of key: String) -> Int? {
        if let positions { return positions[key] }
        return members.firstIndex { $0.key == key }
    }

    /// The members in the order of their keys' UTF-8, as Foundation sorts them. Only for walking, not for look-up.
    var sortedByKey: SmartObject {
        var result: SmartObject = SmartObject()
        result.members = members.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }
        return result
    }

    private mutating func append(_ key: String, _ value: SmartValue) {
        members.append(Member(key: key, value: value))
        if positions?.isEmpty ?? true { reindex() } else { positions?[key] = members.count - 1 }
    }

    private mutating func reindex() {
        guard members.count > SmartObject.searchLimit else {
            positions = nil
            return
        }
        positions = Dictionary(zip(members.lazy.map(\.key), 0...)) { first, _ in first }
    }

    /// Whether two objects have the same members, in any order.
    public static func == (left: SmartObject, right: SmartObject) -> Bool { SmartValue.object(left) == .object(right) }

    /// Hashes the members, whatever their order.
    public func hash(into hasher: inout Hasher) { SmartValue.object(self).hash(into: &hasher) }
}
