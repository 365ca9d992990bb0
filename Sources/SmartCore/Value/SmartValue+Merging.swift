extension SmartValue {
    /// The ways to merge one value into another. In both, objects are merged at every depth.
    package enum Merging {
        /// As in RFC 7396: null removes a member, and anything but an object replaces what was there.
        case patch
        /// An array is appended to an array, and anything else replaces what was there.
        case appending
    }

    /// Two objects that are being merged, and the next member of `source` to take.
    private struct Merger {
        var target: SmartObject
        let source: SmartObject
        var position: Int = 0
    }

    /// Merges another value into this one. It works without recursion, and in place where the storage is not shared.
    package mutating func merge(_ other: SmartValue, as way: Merging) {
        var open: [Merger] = []
        var incoming: SmartValue? = other
        while true {
            // A patch is also applied to what is no object, since its nulls must not end up in the result.
            if let source = incoming?.object, let target = object ?? (way == .patch ? SmartObject() : nil) {
                open.append(Merger(target: target, source: source))
            } else {
                if let incoming { absorb(incoming, appending: way == .appending) }
                guard let last = open.indices.last else { return }
                let key: String = open[last].source[open[last].position].key
                open[last].target[key] = self
                open[last].position += 1
            }
            let last: Int = open.count - 1
            if open[last].position < open[last].source.count {
                let member: SmartObject.Element = open[last].source[open[last].position]
                (self, incoming) = (open[last].target[member.key] ?? .null, member.value)
                open[last].target[member.key] = .null
            } else {
                let done: Merger = open.removeLast()
                // Removing members one at a time would take quadratic time.
                let kept: SmartObject =
                    way == .patch
                    ? SmartObject(distinct: done.target.filter { done.source[$0.key]?.isNull != true }) : done.target
                (self, incoming) = (.object(kept), nil)
            }
        }
    }

    private mutating func absorb(_ other: SmartValue, appending: Bool) {
        guard appending, let more = other.array, var elements = array else {
            self = other
            return
        }
        self = .null
        elements += more
        self = .array(elements)
    }
}
