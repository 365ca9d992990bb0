import Foundation
import SmartCore
import SmartPatcher

// What samples suggest. A scalar gets a type only if every sample would be written back as it came.

extension TypeName {
    init(fitting numbers: [SmartNumber]) {
        // A number that was written with a point may have a fraction next time.
        let isWhole: Bool = numbers.allSatisfy { Int64($0.description) != nil }
        if isWhole {
            // An `Int` has 32 bits on a watch.
            self = numbers.allSatisfy { $0.integer(as: Int32.self) != nil } ? .int : .int64
        } else if numbers.allSatisfy({ $0.double.map { SmartNumber($0) } == $0 }) {
            self = .double
        } else {
            self = numbers.allSatisfy { $0.decimal.map { SmartNumber($0) } == $0 } ? .decimal : .any
        }
    }

    init(fitting texts: [String]) {
        func written(_ text: String) -> String? { text.withBytes(DateText.init)?.date.iso8601(keepingFraction: true) }
        let tests: [(type: TypeName, fits: (String) -> Bool)] = [
            (.date(.iso8601), { written($0) == $0 }),
            (.date(.day), { written($0 + "T00:00:00Z") == $0 + "T00:00:00Z" }),
            (.uuid, { UUID(uuidString: $0)?.uuidString == $0 }),
            (
                .url,
                {
                    ($0.hasPrefix("https://") || $0.hasPrefix("http://"))
                        && SmartValue.string($0).converted(to: URL.self)?.absoluteString == $0
                }
            ),
        ]
        self = tests.first { texts.allSatisfy($0.fits) }?.type ?? .string
    }
}

extension [SmartObject] {
    /// Each key with its values, in the order in which the keys are first met.
    var columns: [(key: String, values: [SmartValue])] {
        var (result, positions): ([(key: String, values: [SmartValue])], [String: Int]) = ([], [:])
        for (key, value) in joined() {
            let position: Int = positions[key] ?? result.count
            if position == result.count {
                positions[key] = position
                result.append((key, []))
            }
            result[position].values.append(value)
        }
        return result
    }

    /// Whether the keys are ids and the like, and not the names of properties.
    var areKeyedByData: Bool {
        func isData(_ key: String) -> Bool {
            let digits: Int = key.utf8.count(where: \.isDigit)
            return (digits > 0 && digits == key.utf8.count) || (digits >= 3 && key.utf8.count >= 6)
                || key.contains("://") || (key.dropFirst().contains("@") && key.contains("."))
        }
        let columns: [(key: String, values: [SmartValue])] = columns
        if columns.allSatisfy({ isData($0.key) }) { return true }
        // Nobody names so many properties that are all objects with the same keys, or that each occur only once.
        let keys: Set<Set<String>?> = Set(columns.map { $0.values[0].object.map { Set($0.keys) } })
        let (several, many): (Int, Int) = (8, 200)
        return columns.count >= many
            || columns.count >= several
                && ((keys.count == 1 && !keys.contains(nil))
                    || (count >= several / 2 && columns.allSatisfy { $0.values.count == 1 }))
    }

    /// The objects by the text under a key, in the order in which they are first met.
    func grouped(by key: String) -> [(tag: String, objects: [SmartObject])] {
        map { SmartObject([($0[key]?.string ?? "", .object($0))]) }.columns.map {
            ($0.key, $0.values.compactMap(\.object))
        }
    }

    /// The key whose text tells which other keys an object has.
    var tagKey: String? {
        let usual: [String] = ["type", "kind", "object", "event", "op", "action", "role", "typename", "tag", "t"]
        return first?.keys.first { key in
            guard key.utf8.allSatisfy({ $0.isAlphanumeric || "_-@$".utf8.contains($0) }),
                allSatisfy({
                    $0[key]?.string.map {
                        !$0.isEmpty && $0.utf8.count < 64
                            && $0.utf8.allSatisfy { $0.isAlphanumeric || "._-:/".utf8.contains($0) }
                    } == true
                })
            else { return false }
            let shapes: [(all: Set<String>, common: Set<String>, count: Int)] = grouped(by: key).map { _, objects in
                let columns: [(key: String, values: [SmartValue])] = objects.columns
                return (
                    Set(columns.map(\.key)), Set(columns.filter { $0.values.count == objects.count }.map(\.key)),
                    objects.count
                )
            }
            let word: String = key.lowercased().filter(\.isLetter)
            guard usual.contains(word) || word.hasSuffix("type") else {
                return shapes.count > 1 && shapes.allSatisfy { $0.count > 1 && $0.all == $0.common }
                    && Set(shapes.map(\.all)).count == shapes.count
            }
            let shared: Set<String> = shapes.reduce(shapes[0].all) { $0.intersection($1.all) }
            return shapes.contains { !$0.common.isSubset(of: shared) }
        }
    }

    /// These objects with all those of their own kind inside them, and the type of each key that holds such.
    func withDescendants(as type: TypeName) -> ([SmartObject], [String: TypeName]) {
        let columns: [(key: String, values: [SmartValue])] = columns
        let (all, common): (Set<String>, Set<String>) = (
            Set(columns.map(\.key)), Set(columns.filter { $0.values.count == count }.map(\.key))
        )
        func children(in values: [SmartValue]) -> [SmartValue] {
            values.flatMap { $0.array ?? [$0] }.filter { !$0.isNull }
        }
        var keys: [String] = columns.filter { key, values in
            let inner: Set<String> = Set(children(in: values).flatMap { $0.object?.keys ?? [] })
            let shared: Int = inner.intersection(all).count
            return (shared > 1 || (shared == 1 && all.count <= 2)) && shared * 4 >= inner.count * 3
                && inner.intersection(common).count * 3 >= common.subtracting([key]).count * 2
        }.map(\.key)
        while !keys.isEmpty {
            var (objects, next): ([SmartObject], Int) = (self, 0)
            while next < objects.count {
                objects += children(in: keys.compactMap { objects[next][$0] }).compactMap(\.object)
                next += 1
            }
            var types: [String: TypeName] = [:]
            for key in keys {
                let values: [SmartValue] = objects.compactMap { $0[key] }
                let isList: Bool = values.allSatisfy { $0.isNull || $0.array?.allSatisfy { $0.object != nil } == true }
                guard isList || values.allSatisfy({ $0.isNull || $0.object != nil }) else { continue }
                types[key] =
                    values.contains(.null) ? .optional(isList ? .list(type) : type) : isList ? .list(type) : type
            }
            if types.count == keys.count { return (objects, types) }
            // Deeper down a key has held something else too, so it is none of those after all.
            keys.removeAll { types[$0] == nil }
        }
        return (self, [:])
    }
}
