import SmartCompat

extension SmartValue {
    /// The path of every value, this one's first. Keys are sorted, so that a seed always picks the same one.
    var allPaths: [[SmartPath.Component]] {
        var children: [(SmartPath.Component, SmartValue)] = (array ?? []).enumerated().map { (.index($0), $1) }
        children += (object ?? SmartObject()).sorted { $0.key < $1.key }.map { (.key($0.key), $0.value) }
        return [[]] + children.flatMap { step, child in child.allPaths.map { [step] + $0 } }
    }

    /// The tree with another value at `path`; nil removes what is there.
    func replacing(_ path: [SmartPath.Component], with new: SmartValue?) -> SmartValue? {
        let rest = Array(path.dropFirst())
        switch (self, path.first) {
        case (.array(var elements), .index(let index)?):
            elements[index...index] = elements[index].replacing(rest, with: new).map { [$0] } ?? []
            return .array(elements)
        case (.object(var members), .key(let key)?):
            members[key] = members[key]?.replacing(rest, with: new)
            return .object(members)
        default: return new
        }
    }

    /// The same JSON with its keys in another order, and white space wherever it may stand.
    func scrambled(_ dice: inout Dice) -> String {
        var text = description
        if let array { text = "[" + array.map { $0.scrambled(&dice) }.joined(separator: ",") + " ]" }
        if let object {
            let members = object.sorted { $0.key < $1.key }.shuffled(using: &dice).map {
                SmartValue.string($0.key).scrambled(&dice) + ":" + $0.value.scrambled(&dice)
            }
            text = "{" + members.joined(separator: ",") + "\t}"
        }
        let blanks = ["", " ", "\t", "\r\n", "\n         "]
        return dice.pick(blanks) + text + dice.pick(blanks)
    }
}
