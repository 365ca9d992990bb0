import Foundation
import SmartCompat
import Testing

struct DepthTests {
    private static func nested(_ levels: Int) -> String {
        String(repeating: #"{"k":"#, count: levels) + "1" + String(repeating: "}", count: levels)
    }

    private static func levels(of json: JSON) -> Int {
        Array(sequence(first: json) { $0.first?.1 }).count - 1
    }

    @Test func everythingWorksAtTheLimitOnASmallStack() async throws {
        let text = DepthTests.nested(512)
        let original = try parsed(text)
        let checks = await onSmallStack {
            var json = original
            let path: [any JSONSubscriptType] = Array(repeating: "k", count: 512)
            json[path] = 2
            let line = json.rawString([.castNilToNSNull: true, .maxObjextDepth: 513])
            let rebuilt = JSON(json.object)
            return [
                json[path] == 2, json != original, (try? original.merged(with: json)) == json, line != nil,
                original.rawString(options: []) == text, json.description.hasSuffix("}"), json.dictionaryObject != nil,
                JSON(json.smartValue) == json,
                // A debug build may run out of stack first, which has to be a failure like any other.
                [original, .null].contains(JSON(parseJSON: text)), rebuilt == json || rebuilt.error == .elementTooDeep,
            ]
        }
        #expect(checks == Array(repeating: true, count: 10))
    }

    @Test func deeperTextIsRefused() {
        for levels in [513, 100_000] {
            #expect(throws: CocoaError.self) { try parsed(DepthTests.nested(levels)) }
            #expect(JSON(parseJSON: DepthTests.nested(levels)).type == .null)
        }
    }

    @Test func aValueCannotGrowPastTheLimit() async {
        let deepest = await onSmallStack {
            var (wrapped, assigned, merged): (JSON, JSON, JSON) = ([], [0], [:])
            var deepest = [0, 0, 0]
            for round in 0..<20_000 {
                wrapped = [wrapped]
                assigned[0] = assigned
                merged = (try? JSON([:]).merged(with: ["k": merged])) ?? [:]
                guard round < 600 else { continue }
                deepest = zip(deepest, [wrapped, assigned, merged]).map { max($0, DepthTests.levels(of: $1)) }
            }
            return deepest
        }
        #expect(deepest.allSatisfy { (511...512).contains($0) }, "\(deepest)")
    }

    @Test func whatWouldLieTooDeep() throws {
        let full = try parsed(DepthTests.nested(512))
        #expect(JSON([full]).type == .unknown && JSON([full]).error == .elementTooDeep)
        #expect(JSON(SmartValue.array([full.smartValue])).error == .elementTooDeep)
        var holder: JSON = ["a": 1]
        holder["b"] = full
        holder["c"] = full["k"]
        #expect(holder["a"] == 1 && holder["b"] == JSON.null && holder["c"] == full["k"])
    }

    @Test func shallowValuesSurviveAnyNumberOfEdits() {
        var json: JSON = ["a": ["b": 0], "x": [1]]
        for _ in 0..<2000 { json["a"]["b"] = json["x"] }
        #expect(JSON([[json]])[0, 0] == ["a": ["b": [1]], "x": [1]])
    }

    @Test func aLongPathLeadsNowhere() {
        var json: JSON = [[0]]
        let path: [any JSONSubscriptType] = Array(repeating: 0, count: 100_000)
        json[path] = 1
        #expect(json[path].error == .wrongType && json == [[0]])
    }

    @Test func collectionsThatHoldThemselvesEndInTheDepthError() async {
        let errors = await onSmallStack {
            let (array, dictionary) = (NSMutableArray(), NSMutableDictionary())
            array.add(array)
            array.add(array)
            dictionary["self"] = dictionary
            let (outer, inner) = (NSMutableArray(), NSMutableDictionary())
            outer.add(inner)
            inner["outer"] = outer
            let values: [Any] = [array, dictionary, outer, ["k": [array]]]
            return values.map { JSON($0).error }
        }
        #expect(errors == Array(repeating: .elementTooDeep, count: 4))
    }
}
