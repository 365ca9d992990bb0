extension BoundTable {
    /// The model that shares its object with the tag of this case, if it refuses unknown keys.
    var closedPayload: BoundTable? {
        guard startsFlat, let inner = slots[unchecked: 0].codec.takeUnretainedValue().table else { return nil }
        return inner.table.refusesUnknownKeys ? inner : nil
    }

    /// Fails if the object at `cursor` has a member for which the model has no property.
    @inline(never)
    func refuseUnknownKeys(in cursor: Cursor) throws(ReadFailure) {
        let object: Cursor =
            cursor.context.embedded.sources[cursor.place].map { Cursor($0, node: 0, mode: cursor.mode) } ?? cursor
        guard object.kind == .object, !object.isUnfinished, !object.entry.marks.contains(.sharedKeys) else { return }
        var claims: [Int: Bool] = [:]
        claimMembers(of: object, in: &claims)
        // Hand-written code and a union's tag show what they want only by reading it.
        let (known, unknown): (Set<String>, [(name: String, value: Int)]) = object.members(style: .unchanged).reduce(
            into: ([], [])
        ) { result, member in
            if claims[member.value] ?? object.document[member.value].marks.contains(.read) {
                result.0.insert(member.name)
            } else {
                result.1.append(member)
            }
        }
        let events: [Event] = unknown.filter { !known.contains($0.name) }.map {
            Event(.unreadKey, at: object.at($0.value), table.type, .failedModel)
        }
        guard let first = events.first else { return }
        if object.context.gathersProblems {
            object.context.journal.events += events
            return
        }
        let place: DecodingError.Context = DecodingError.Context(
            codingPath: object.at(first.node).codingPath,
            debugDescription: "\(name(of: table.type)) has no property for this key, and refuses unknown keys.")
        throw ReadFailure(DecodingError.dataCorrupted(place), origin: first)
    }

    /// Notes, by node, whether a member is under a key of a field. That of an ignored property is not.
    private func claimMembers(of object: Cursor, in claims: inout [Int: Bool], depth: Int = 0) {
        // A model can lie flat inside itself through a class, and then has no new keys to show.
        let deepest: Int = 8
        prepare(in: object.context)
        for part in table.isDeclared && !isUnion
            ? [self] : isUnion ? parts : declaredLineage(in: object.context) ?? parts
        {
            part.prepare(in: object.context)
            for (position, field) in part.fields.enumerated() {
                if field.isFlat, depth < deepest {
                    part.slots[unchecked: position].codec.takeUnretainedValue().table?.claimMembers(
                        of: object, in: &claims, depth: depth + 1)
                }
                let keys: [String] = field.isFlat ? [] : field.keys.isEmpty ? [field.name] : field.keys
                for key in keys + keys.map({ $0.keyPieces[0].asOneKey }) {
                    guard let node = object.value(forKey: key, style: part.style ?? object.context.settings.keyStyle)
                    else { continue }
                    claims[node] = claims[node] == true || part.table.members[position].start != .ignored
                }
            }
        }
    }
}
