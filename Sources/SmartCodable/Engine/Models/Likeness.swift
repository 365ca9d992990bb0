/// Whether two values are equal or, if their type cannot tell, are made of equal parts.
///
/// - Parameters:
///   - left: One value.
///   - right: The other.
///   - opensObjects: Whether two distinct instances of a class can be alike.
func areAlike(_ left: Any?, _ right: Any?, opensObjects: Bool = true) -> Bool {
    func areEqual<Value: Equatable>(_ one: Any, _ other: Any, as type: Value.Type) -> Bool {
        guard let one = one as? Value, let other = other as? Value else { return false }
        // NaN equals nothing, but it has not changed.
        return one == other || (one != one && other != other)
    }
    guard let left, let right else { return left == nil && right == nil }
    var pending: [(Any, Any)] = [(left, right)]
    // Objects may hold one another, so each pair of them is opened only once.
    var opened: Set<[ObjectIdentifier]> = []
    while let (one, other) = pending.popLast() {
        guard type(of: one) == type(of: other) else { return false }
        if type(of: one) is AnyClass {
            let pair: [ObjectIdentifier] = [ObjectIdentifier(one as AnyObject), ObjectIdentifier(other as AnyObject)]
            if pair[0] == pair[1] || !opened.insert(pair).inserted { continue }
            guard opensObjects else { return false }
        }
        if let type = type(of: one) as? any Equatable.Type {
            guard areEqual(one, other, as: type) else { return false }
            continue
        }
        let parts: [[Mirror.Child]] = [one, other].map {
            sequence(first: Mirror(reflecting: $0), next: \.superclassMirror).flatMap(\.children)
        }
        guard parts[0].map(\.label) == parts[1].map(\.label) else { return false }
        if parts[0].isEmpty, String(reflecting: one) != String(reflecting: other) { return false }
        pending += zip(parts[0], parts[1]).map { ($0.value, $1.value) }
    }
    return true
}
