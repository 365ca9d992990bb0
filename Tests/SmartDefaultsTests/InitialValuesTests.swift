import Foundation
import SmartDefaults
import Testing

@propertyWrapper private struct Boxed<Value> { var wrappedValue: Value }

private struct Sample<Load> {
    var flag = true
    let city = "nowhere"
    var load: Load?
    @Boxed var count = 3
    var id = UUID()
    enum Keys: String, CodingKey {
        case city = "flag"
        case flag = "city"
        case count
    }
}

private class Base: NSObject {
    var name = "base"
    weak var peer: Base?
}

private final class Child: Base { var depth: Int? = 2 }

struct InitialValuesTests {
    @Test func valuesAreFoundByPropertyNotByRawValue() {
        let values = SmartInitialValues(Sample(load: [1]))
        #expect(values.names == ["flag", "city", "load", "_count", "id"])
        #expect(values.value(for: Sample<[Int]>.Keys.city) == "nowhere")
        #expect(values.value(for: Sample<[Int]>.Keys.flag) == true)
        #expect(values.value(for: Sample<[Int]>.Keys.count, as: Boxed<Int>.self)?.wrappedValue == 3)
        #expect(values.value(named: "load", as: [Int]?.self) == [1])
        #expect(values.value(named: "city", as: Int.self) == nil)
        #expect(values.value(named: "other", as: Int.self) == nil)
    }

    @Test func inheritedFieldsAreReadAndWeakOnesLeftAlone() {
        let values = SmartInitialValues(Child())
        #expect(values.value(named: "name") == "base")
        #expect(values.value(named: "depth", as: Int?.self) == 2)
        #expect(values.value(named: "peer", as: Base?.self) == nil)
    }

    @Test func valuesAreNeverCached() async {
        let ids = await withTaskGroup(of: UUID?.self) { group in
            for _ in 0..<100 { group.addTask { SmartInitialValues(Sample<Float>()).value(named: "id") } }
            return await group.reduce(into: Set<UUID?>()) { $0.insert($1) }
        }
        #expect(ids.count == 100)
    }

    @Test func theRuntimeAndMirrorAgree() throws {
        func check<Model>(_ model: Model) throws {
            let fast = try #require(TypeLayout.of(Model.self))
            let slow = TypeLayout(mirroring: model)
            #expect(fast.fields.map(\.name) == slow.fields.map(\.name))
            for (one, other) in zip(fast.fields, slow.fields) where one.isStrong {
                #expect(one.type == other.type && one.owner == other.owner)
                let values = [
                    Instance(model).anyValue(of: one), Instance(model).anyValue(of: other),
                ]
                #expect(values[0] != nil && "\(values[0] as Any)" == "\(values[1] as Any)")
            }
        }
        try check(Sample(load: SIMD4<Double>(1, 2, 3, 4)))
        try check(Child())
    }

    @Test func standardDefaults() {
        #expect(Int8.defaultValue == 0 && Decimal.defaultValue == 0 && !Bool.defaultValue)
        #expect(String.defaultValue.isEmpty && [Int].defaultValue.isEmpty && Int?.defaultValue == nil)
    }
}
