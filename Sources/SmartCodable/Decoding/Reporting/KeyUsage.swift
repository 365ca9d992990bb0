/// Which members of a document were read, for a report that lists the others.
final class KeyUsage {
    /// Objects that a keyed container was made for.
    var opened: Set<Int> = []
    /// Values that a key led to.
    var read: Set<Int> = []
    /// Objects that were taken whole, or that failed; their keys do not count.
    var whole: Set<Int> = []
    /// For each object, the keys that were wanted and absent.
    var missing: [Int: [String]] = [:]
}

extension DecodingSession {
    @inline(never)
    func recordUnreadKeys(in root: Source) {
        let others: [Source] = embedded.sorted { $0.key.node < $1.key.node }.map(\.value)
        for source in [root] + others {
            guard let usage = source.usage else { continue }
            for object in usage.opened.subtracting(usage.whole).sorted() {
                for key in source.document.keys(of: object) where !usage.read.contains(key + 1) {
                    let site: ValueDecoder = ValueDecoder(source, node: key + 1, mode: [])
                    let name: String = source.document.string(at: key)
                    let similar: String? = usage.missing[object]?.first { $0.resembles(name) }
                    var diagnostic: SmartDiagnostic = site.diagnostic(.unreadKey, expected: Any.self, action: .ignored)
                    (diagnostic.expected, diagnostic.value, diagnostic.isNote) = (similar ?? "", nil, similar == nil)
                    diagnostic.detail = similar.map { "\(name.prefix(60)) was sent, \($0) is missing" }
                    site.record(diagnostic)
                }
            }
        }
    }

    /// Names each class, from `type` upward, that has stored properties but asked for none of them.
    @inline(never)
    func recordUndecodedSubclasses(of owner: Unmanaged<AnyReader>, at site: ValueDecoder) {
        let asked: Set<Int> = frames[frame(for: owner)].asked ?? []
        // A key that names no property means hand-written code, which may fill anything.
        guard site.kind == .object, !asked.contains(-1),
            let layout = TypeLayout.of(owner.takeUnretainedValue().expectedType)
        else { return }
        for type in sequence(first: owner.takeUnretainedValue().expectedType, next: { Runtime.superclass(of: $0) }) {
            let own: [StoredField] = layout.fields.filter { $0.owner == type && $0.isVar && !$0.name.contains("$") }
            guard !own.contains(where: { asked.contains($0.position) }) else { continue }
            let lost: [StoredField] = own.filter(\.isMeantToBeDecoded)
            guard !lost.isEmpty, Runtime.superclass(of: type) is any Decodable.Type else { continue }
            var diagnostic: SmartDiagnostic = site.diagnostic(.undecodedSubclass, expected: type, action: .ignored)
            diagnostic.detail = "They are \(lost.map { $0.name.drop { $0 == "_" } }.joined(separator: ", "))"
            site.record(diagnostic)
        }
    }
}

extension StoredField {
    /// False for state that no JSON could fill: a closure, a weak reference, a `@SmartIgnored` value.
    fileprivate var isMeantToBeDecoded: Bool {
        isStrong && type is any Decodable.Type && (type as? any SmartPropertyCoding.Type)?.isIgnoredProperty != true
    }
}

extension String {
    /// Whether two keys differ only in style, or, if they are not short, by one typo.
    fileprivate func resembles(_ other: String) -> Bool {
        guard other.utf8.count < 200 else { return false }
        var mine: Substring = KeyStyle.flexible.apply(to: self)[...]
        var theirs: Substring = KeyStyle.flexible.apply(to: other)[...]
        if mine == theirs { return true }
        guard min(mine.count, theirs.count) >= 4 else { return false }
        while !mine.isEmpty, mine.first == theirs.first { (mine, theirs) = (mine.dropFirst(), theirs.dropFirst()) }
        while !mine.isEmpty, mine.last == theirs.last { (mine, theirs) = (mine.dropLast(), theirs.dropLast()) }
        return max(mine.count, theirs.count) <= 1 || (mine.count == 2 && mine.elementsEqual(theirs.reversed()))
    }
}
