import Foundation

/// Whether a type's `init(from:)` traps on a value that is out of its range, where others throw.
func trapsOnBadValues(_ type: Any.Type) -> Bool {
    type == IndexSet.self || type == CharacterSet.self || type == URLComponents.self
}

/// The key under which a date is written while a value is being completed. No system type has it.
private let dateKey: String = "$date"

/// What the system's own Codable types need, since they keep their contents in private and trust their input.
extension Cursor {
    /// The cursor at which to read a type that traps on bad values, unless one of those is here. It allows no
    /// conversion, which could make one.
    func safe(for type: Any.Type) throws(ReadFailure) -> Cursor {
        guard !Self.isFatal(try tree(), to: type) else { throw ReadFailure(.invalid) }
        return with(mode.subtracting(.tolerant))
    }

    private static func isFatal(_ json: SmartValue, to type: Any.Type) -> Bool {
        if type == CharacterSet.self { return json["bitmap"] == "" }
        if type == URLComponents.self {
            return json["scheme"]?.string.map(isScheme) == false || json["port"]?.number?.double ?? 0 < 0
        }
        return (json["indexes"]?.array ?? []).contains { range in
            let (start, length): (Int, Int) = (
                range["location"]?.number?.integer() ?? 0, range["length"]?.number?.integer() ?? 0
            )
            return start < 0 || length < 0 || length >= Int.max - start
        }
    }

    /// The grammar is that of RFC 3986, section 3.1.
    private static func isScheme(_ text: String) -> Bool {
        text.first?.isLetter == true
            && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "+-.".contains($0)) }
    }

    /// The cursor of the object here, with all that it does not name taken from what `current` writes.
    func completed<Value>(with current: Value) throws(ReadFailure) -> Cursor {
        var settings: SmartEncodingSettings = SmartEncodingSettings(useMappedKeys: false)
        // The call's date strategy is for the dates that were sent, so the others are passed on as dates.
        settings.dateEncodingStrategy = .custom { try [dateKey: $0.timeIntervalSinceReferenceDate].encode(to: $1) }
        let whole: Any = merge((try? EncodingContext(settings).encode(current).tree()) ?? .null, with: self)
        do {
            let source: Source = Source(
                try DocumentBuilder.document(fromNative: whole), in: context,
                at: Source.Origin(source: source, node: node))
            return Cursor(source, node: 0, mode: mode)
        } catch {
            throw context.end(with: error)
        }
    }

    private func merge(_ written: SmartValue, with patch: Cursor?) -> Any {
        let date: Date? = written[dateKey]?.number?.double.map(Date.init(timeIntervalSinceReferenceDate:))
        guard let members = written.object, date == nil, patch?.kind ?? .object == .object else {
            if let patch { return patch.native() }
            if let date { return date }
            return written.array?.map { merge($0, with: nil) } as Any? ?? written
        }
        var result: [String: Any] = patch?.native() as? [String: Any] ?? [:]
        for (key, member) in members {
            // A key strategy may have the patch spell the key in another way, which is the one to keep.
            let sent: Int = patch?.member(key, style: context.settings.keyStyle) ?? 0
            result[sent == 0 ? key : document.string(at: sent - 1)] = merge(member, with: sent == 0 ? nil : at(sent))
        }
        return result
    }
}
