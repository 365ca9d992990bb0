// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import SmartCompat
import Testing

struct Tool: Convertible, Hashable {
    var name = ""
    private(set) var weight = 0.0
}

enum Grade: String, ConvertibleEnum { case fine, coarse }
enum Load: Double, ConvertibleEnum {
    case light = 2.5
    case heavy = 8.88
}

/// One property of any type, which is nil until JSON fills it.
struct Cell<Value>: Convertible { var v: Value? }

/// The model by each route: the first use of a type, a later use, and a dictionary.
func models<M: Convertible>(_ type: M.Type, _ text: String) throws -> [M] {
    let object = try #require(Values.value(text.kj.model(Whole.self)?.all, of: [String: Any].self))
    return [try #require(text.kj.model(type)), try #require(Data(text.utf8).kj.model(type)), object.kj.model(type)]
}

private struct Whole: Convertible {
    var all: Any?
    func kj_modelKey(from property: Property) -> ModelPropertyKey { "" }
}

/// Checks what a JSON value gives in a property, by each route.
func check<Value: Equatable>(_ json: String, _ expected: Value?, sourceLocation: SourceLocation = #_sourceLocation)
    throws
{
    for cell in try models(Cell<Value>.self, #"{"v":\#(json)}"#) {
        #expect(cell.v == expected, "\(json) as \(Value.self)", sourceLocation: sourceLocation)
    }
}

/// Checks what a native value gives in a property.
func check<Value: Equatable>(native: Any, _ expected: Value?, sourceLocation: SourceLocation = #_sourceLocation) {
    #expect(filled(Value.self, native) == expected, "\(native) as \(Value.self)", sourceLocation: sourceLocation)
}

func filled<Value>(_ type: Value.Type, _ native: Any) -> Value? { ["v": native].kj.model(Cell<Value>.self).v }

func onSmallStack(_ work: @escaping () -> Void) {
    let done = DispatchSemaphore(value: 0)
    nonisolated(unsafe) let work = work
    let thread = Thread {
        work()
        done.signal()
    }
    thread.stackSize = 512 * 1024
    thread.start()
    done.wait()
}
