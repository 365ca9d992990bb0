import Foundation

/// A value that no property can take.
struct Unfit {}

extension Cursor {
    /// The cursor of a hook's answer, which takes the place of the value here, or of its missing `key`.
    func replaced(by answer: Any, under key: String? = nil) throws(ReadFailure) -> Cursor {
        let origin: Source.Origin = Source.Origin(source: source, node: node, key: key.map { PathKey(stringValue: $0) })
        do { return Cursor(try .loose(answer, in: context, at: origin), node: 0, mode: .kakaJSON) } catch {
            throw context.end(with: error)
        }
    }

    /// The array of models, dictionary of them or one model that the container here stands for in a property of some
    /// shape; nil if it is none of these.
    func models(of type: Convertible.Type, for shape: LooseShape) -> Any? {
        func list<Model: Convertible>(of type: Model.Type, at cursor: Cursor) -> Any? {
            try? context.catalog.looseCodec(for: [Model].self).read(at: cursor)
        }
        func model(at cursor: Cursor) -> Any? {
            cursor.kind == .array
                ? list(of: type, at: cursor)
                : try? context.catalog.anyLooseCodec(for: type).readAny(at: cursor, over: nil)
        }
        guard kind == .object, shape.isDictionary || shape.isAny else { return model(at: self) }
        let members: [(key: String, value: Cursor)] = document.members(of: node).sorted { $0.value < $1.value }.map {
            ($0, at($1))
        }
        guard shape.isDictionary || (!members.isEmpty && members.allSatisfy { $0.value.kind == .object }) else {
            return model(at: self)
        }
        markKeysAsData()
        var result: [String: Any] = [:]
        for (key, member) in members where !member.isNull {
            guard let value = model(at: member) else { return nil }
            result[key] = value
        }
        return result
    }
}

/// Whether `answer` is the very number, string, array or dictionary that was boxed as `offered`, which is still alive.
func isUnchanged(_ answer: Any, _ offered: Any) -> Bool {
    // Equal bits mean equal contents, since a collection that is edited while shared gets new storage.
    func hasSameBits<Value>(_ left: Value) -> Bool {
        func compare<Same>(_ right: Same) -> Bool {
            MemoryLayout<Same>.size == MemoryLayout<Value>.size
                && withUnsafePointer(to: left) { left in
                    withUnsafePointer(to: right) { memcmp(left, $0, MemoryLayout<Value>.size) == 0 }
                }
        }
        return _openExistential(offered, do: compare)
    }
    let type: Any.Type = Swift.type(of: offered)
    let isComparable: Bool = type == String.self || type == [Any].self || type == [String: Any].self
    guard Swift.type(of: answer) == type, isComparable || Runtime.kind(of: type) == .class else { return false }
    return _openExistential(answer, do: hasSameBits)
}
