import SmartCompat
import SmartMacros

private protocol Link: Codable { var kids: [Self] { get } }

/// Models that hold themselves through a list, so that 256 of them reach the limit of 512 levels.
package enum Chain: CaseIterable, Sendable {
    case declaredStruct, declaredClass, subclass, union, smartCodableStruct, smartCodableClass, plain, convertible

    package enum Call: CaseIterable, Sendable { case decode, report, update }

    /// How many models of a chain of `length` the call reads on a thread with this much stack; 0 if it throws.
    package func depth(of length: Int, by call: Call, stackKiB: Int) -> Int {
        let text =
            String(repeating: #"{"type":"link","id":"1","kids":["#, count: length)
            + String(repeating: "]}", count: length)
        return onThread(stackKiB: stackKiB) { (try? depth(in: Data(text.utf8), by: call)) ?? 0 }
    }

    private func depth(in data: Data, by call: Call) throws -> Int {
        func read<Model: Codable>(_ type: Model.Type) throws -> Model {
            guard call != .decode else { return try SmartJSONDecoder().decode(type, from: data) }
            var model = try SmartJSONDecoder().decodeWithReport(type, from: data).value
            if call == .update { try SmartJSONDecoder().update(&model, from: data) }
            return model
        }
        func count(_ type: (some Link).Type) throws -> Int {
            Array(sequence(first: try read(type), next: \.kids.first)).count
        }
        return switch self {
        case .declaredStruct: try count(DeclaredStruct.self)
        case .declaredClass: try count(DeclaredClass.self)
        case .subclass: try count(Subclass.self)
        case .union: try count(Union.self)
        case .smartCodableStruct: try count(XStruct.self)
        case .smartCodableClass: try count(XClass.self)
        case .plain: try count(Plain.self)
        case .convertible:
            Array(sequence(first: try read(SmartConvertible<Loose>.self).wrappedValue, next: \.kids.first)).count
        }
    }
}

@SmartModel private struct DeclaredStruct: Link { var id = 0, kids: [DeclaredStruct] = [] }
@SmartModel private final class DeclaredClass: Link { var id = 0, kids: [DeclaredClass] = [] }
@SmartModel private class Base { var id = 0 }
@SmartModel private final class Subclass: Base, Link { var kids: [Subclass] = [] }
private struct XStruct: SmartCodableX, Link { var id = 0, kids: [XStruct] = [] }
private final class XClass: SmartCodableX, Link { var id = 0, kids: [XClass] = [] }
private struct Plain: Link { var id = 0, kids: [Plain] = [] }
private struct Loose: Convertible { var id = 0, kids: [Loose] = [] }

@SmartUnion(tag: "type") private enum Union: Link {
    case link(id: Int, kids: [Union])

    var kids: [Union] {
        switch self {
        case .link(_, let kids): kids
        }
    }
}
