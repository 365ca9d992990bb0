// A client that is compiled without reflection metadata or names. Each call has to give the right value or say why not.

import Foundation
import Observation
import SmartCompat
import SmartMacros

struct Plain: SmartCodableX {
    var name: String = "initial"
    var count: Int = 1
}

final class Object: SmartCodableX { var name: String = "initial" }
struct Identified: SmartCodableX { @SmartRequired var id: Int = 0 }

struct Partly: Codable {
    var count: Int = 1
    var note: String = "not coded"
    enum CodingKeys: CodingKey { case count }
}

@Observable final class Watched: SmartCodableX { var count: Int = 1 }
struct LooseStruct: Convertible { var count: Int = 1 }
final class LooseClass: Convertible { var count: Int = 1 }
final class LooseEmpty: Convertible {}
struct Border: Codable { @SmartConvertible var loose: LooseClass = LooseClass() }

enum Tone: String, Codable { case plain, loud }

@SmartModel struct Declared {
    @SmartField("key") let id: Int
    var name: String = "initial"
    var tone: Tone = .loud
    var base: Base = Base()
}

@SmartModel class Base { var first: Int = 1 }
@SmartModel final class Derived: Base { var second: Int = 2 }
@SmartModel struct DeclaredMappable: SmartCodableX { var name: String = "initial" }
@SmartModel struct DeclaredParent { var child: Identified = Identified() }
@SmartModel @Observable final class DeclaredWatched { var count: Int = 1 }
@SmartUnion(tag: "kind") enum Union { case pair(left: Int, right: Int = 0) }

func read<Value: Codable>(_ type: Value.Type, _ json: String) throws -> Value {
    try SmartJSONDecoder().decode(type, from: Data(json.utf8))
}

func updated<Value: Codable>(_ value: Value, _ json: String) throws -> Value {
    var value: Value = value
    _ = try SmartJSONDecoder().update(&value, from: Data(json.utf8))
    return value
}

var failures: Int = 0

/// `outcome` is the value as JSON, or a part of the error.
@MainActor func expect(_ outcome: String, line: Int = #line, _ make: () throws -> some Encodable) {
    let found: String
    do { found = String(decoding: try SmartJSONEncoder().encode(make()), as: UTF8.self) } catch { found = "\(error)" }
    guard !found.contains(outcome) else { return }
    print("\(#file):\(line): expected \(outcome), found \(found)")
    failures += 1
}

let refusal: String = "Build it with reflection metadata and names"
expect(#"{"name":"a","count":2}"#) { try read(Plain.self, #"{"name":"a","count":"2"}"#) }
expect(refusal) { try read(Plain.self, #"{"count":2}"#) }
expect(refusal) { try read([Plain?].self, #"[{"name":[],"count":2}]"#) }
expect(refusal) { try read(Object.self, "{}") }
expect(refusal) { try read(DeclaredParent.self, "{}") }
expect(refusal) { try updated(Partly(note: "changed"), #"{"count":2}"#) }
expect(#"{"count":1}"#) { Watched() }

expect(refusal) { try read(Border.self, #"{"loose":{"count":2}}"#) }
expect(refusal) { Border() }
expect("true") { #"{"count":2}"#.kj.model(LooseStruct.self) == nil }
expect("true") { "{}".kj.model(LooseEmpty.self) != nil || CommandLine.arguments.contains("--library-too") }

expect(#"{"key":7,"name":"initial","tone":"loud","base":{"first":1}}"#) {
    try read(Declared.self, #"{"key":"7","name":[],"tone":"?"}"#)
}
expect(#"{"key":7,"name":"b","tone":"plain","base":{"first":5}}"#) {
    try updated(Declared(id: 7, name: "a", tone: .plain), #"{"name":"b","base":{"first":5}}"#)
}
expect(#"{"first":3,"second":4}"#) { try updated(read(Derived.self, #"{"first":3}"#), #"{"second":4}"#) }
expect(#"{"name":"initial"}"#) { try read(DeclaredMappable.self, "{}") }
expect(#"{"count":2}"#) { try read(DeclaredWatched.self, #"{"count":2}"#) }
expect(#"{"kind":"pair","left":3,"right":2}"#) { try updated(Union.pair(left: 1, right: 2), #"{"left":3}"#) }
expect(refusal) { try updated(DeclaredWatched(), #"{"count":2}"#) }
exit(failures == 0 ? 0 : 1)
