import SmartCompat
import SmartMacros

package enum Policy: Sendable, CaseIterable { case careful, smartCodable, kakaJSON }

/// What can be seen of one call: the values, and each diagnostic as `path kind: action`.
struct Outcome: Equatable {
    /// Nil if the call has thrown.
    var values: Values?
    var diagnostics: [String] = []
}

/// One way to declare a model.
package struct Kind: Sendable, CustomStringConvertible {
    package let description: String
    let policy: Policy
    private let type: @Sendable () -> any HasValues.Type
    /// A union's object has a tag too, and may have its values under this key.
    private var union: (tag: SmartValue, payload: String?)?

    package static let all: [Kind] = [
        Kind("@SmartModel struct", .careful, Careful.Struct.self),
        Kind("@SmartModel class", .careful, Careful.Class.self),
        Kind("@SmartModel subclass", .careful, Careful.Subclass.self),
        Kind("@SmartSubclass of a @SmartModel", .careful, Careful.MarkedSubclass.self),
        Kind("union with labels", .careful, Careful.Labelled.self, union: ("order", nil)),
        Kind("union with labels under a key", .careful, Careful.LabelledUnderKey.self, union: ("order", "data")),
        Kind("private union", .careful, Careful.hidden, union: ("order", nil)),
        Kind("union of a model", .careful, Careful.OfModel.self, union: ("order", nil)),
        Kind("SmartCodableX struct", .smartCodable, SmartCodables.Struct.self),
        Kind("SmartCodableX struct with the macro", .smartCodable, SmartCodables.DeclaredStruct.self),
        Kind("SmartCodableX class", .smartCodable, SmartCodables.Class.self),
        Kind("SmartCodableX class with the macro", .smartCodable, SmartCodables.DeclaredClass.self),
        Kind("@SmartSubclass of a SmartCodableX", .smartCodable, SmartCodables.MarkedSubclass.self),
        Kind("@SmartModel subclass of a SmartCodableX", .smartCodable, SmartCodables.DeclaredSubclass.self),
        Kind("Convertible struct", .kakaJSON, SmartConvertible<Convertibles.Struct>.self),
        Kind("Convertible class", .kakaJSON, SmartConvertible<Convertibles.Class>.self),
        Kind("Convertible subclass", .kakaJSON, SmartConvertible<Convertibles.Subclass>.self),
    ]

    init(
        _ name: String, _ policy: Policy, _ type: @autoclosure @escaping @Sendable () -> any HasValues.Type,
        union: (tag: SmartValue, payload: String?)? = nil
    ) {
        (description, self.policy, self.type, self.union) = (name, policy, type, union)
    }

    /// The document in which this kind has these members.
    func document(_ members: SmartValue) -> SmartValue {
        guard let union, var object = members.object else { return members }
        if let key = union.payload { object = SmartObject([(key, members)]) }
        object["type"] = union.tag
        return .object(object)
    }

    /// Decodes with a report and without, which take different routes and have to agree.
    func read(_ members: SmartValue) throws -> Outcome {
        func open(_ type: (some HasValues).Type) throws -> Outcome {
            let data = try document(members).jsonData()
            let reported = try? SmartJSONDecoder().decodeWithReport(type, from: data)
            let silent = try? SmartJSONDecoder().decode(type, from: data)
            guard silent?.values == reported?.value.values else { return Outcome(diagnostics: ["a report changed it"]) }
            return Outcome(values: silent?.values, diagnostics: lines(of: reported?.report))
        }
        return try open(type())
    }

    /// Applies the members to the values of the clean document.
    func update(_ members: SmartValue) throws -> Outcome {
        func open(_ type: (some HasValues).Type) throws -> Outcome {
            var model = try SmartJSONDecoder().decode(type, from: document(Values.clean).jsonData())
            guard let report = try? SmartJSONDecoder().update(&model, from: document(members).jsonData()) else {
                return Outcome(diagnostics: model.values == Values() ? [] : ["an update that threw changed it"])
            }
            return Outcome(values: model.values, diagnostics: lines(of: report))
        }
        return try open(type())
    }

    /// Reads the members, and gives what is then written, with the values that this reads back as.
    func rewrite(_ members: SmartValue) throws -> (written: SmartValue, values: Values, reread: Values)? {
        func open(_ type: (some HasValues).Type) throws -> (SmartValue, Values, Values)? {
            guard let model = try? SmartJSONDecoder().decode(type, from: document(members).jsonData()) else {
                return nil
            }
            let data = try SmartJSONEncoder().encode(model)
            return (try SmartValue(parsing: data), model.values, try SmartJSONDecoder().decode(type, from: data).values)
        }
        return try open(type())
    }

    private func lines(of report: SmartReport?) -> [String] {
        (report?.diagnostics ?? []).map { diagnostic in
            let path = SmartPath(Array(diagnostic.path.components.dropFirst(union?.payload == nil ? 0 : 1)))
            return "\(path) \(diagnostic.kind): \(diagnostic.action)"
        }
    }
}
