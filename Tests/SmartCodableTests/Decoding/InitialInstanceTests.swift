import Foundation
import SmartCodable
import Testing

struct InitialInstanceTests: DecodingSuite {
    @Test func aComputedDefaultIsFreshForEachInstance() throws {
        final class Tag: Codable { var name = "" }
        final class Note: SmartCodableX { var id = UUID(), tag = Tag(), text = "" }
        let json = #"[{"text":"a"},{"text":"b"}]"#
        let notes = try #require([Note].deserialize(from: json)) + #require([Note].deserialize(from: json))
        #expect(Set(notes.map(\.id)).count == 4)
        #expect(Set(notes.map { ObjectIdentifier($0.tag) }).count == 4)
    }

    struct Counted: SmartCodableX {
        static let calls = SharedList<Bool>()
        var a = 1, b = "", c: [Int] = []
        @SmartRequired var id = 0
        init() { Self.calls.append(true) }
    }

    @Test func initIsCalledOnceForEachInstanceThatNeedsIt() throws {
        func calls(_ json: String) throws -> Int {
            let before = Counted.calls.elements.count
            _ = try SmartJSONDecoder().decode([Counted].self, from: Data(json.utf8))
            return Counted.calls.elements.count - before
        }
        let clean = #"{"a":1,"b":"","c":[],"id":1}"#
        #expect(try calls("[\(clean),\(clean)]") == 0)
        #expect(try calls(#"[{"a":"1","b":2,"c":["1"],"id":"1"}]"#) == 0)
        #expect(!TypeLayout.isReflected(Counted.self))
        #expect(try calls(#"[{"id":1},\#(clean),{"id":2,"a":null,"b":[]}]"#) == 2)
        #expect(TypeLayout.isReflected(Counted.self))
    }

    @Test func hooksRunOnceChildrenFirst() throws {
        struct Child: SmartCodableX {
            var runs = 0
            mutating func didFinishMapping() { runs += 1 }
        }
        struct Parent: SmartCodableX {
            var one = Child(), absent = Child(), list: [Child?] = [], map: [String: Child] = [:], seen: [Int] = []
            mutating func didFinishMapping() {
                seen += ([one, absent] + list.compactMap { $0 } + map.values).map(\.runs)
            }
        }
        let json = #"{"one":{},"list":[{}],"map":{"k":{}}}"#
        #expect(Parent.deserialize(from: json)?.seen == [1, 1, 1, 1])
        #expect(try SmartJSONDecoder().decode(Parent.self, from: Data(json.utf8)).seen == [1, 1, 1, 1])
        let root = try SmartJSONDecoder().smartDecode(Parent.self, from: json)
        #expect(root.seen == [] && root.one.runs == 1)
    }

    @Test func parallelDecodesShareNothing() {
        struct Job: SmartCodableX { var n = 0, cost = -1 }
        let decoders = [decoder([.numberStrategy(.strict)]), decoder([.numberStrategy(.truncate)])]
        let right = SharedList<Int>()
        DispatchQueue.concurrentPerform(iterations: 2000) { n in
            let data = Data(#"{"n":\#(n),"cost":\#(n).5}"#.utf8)
            guard let (job, report) = try? decoders[n % 2].decodeWithReport(Job.self, from: data) else { return }
            if job.n == n, job.cost == (n % 2 == 1 ? n : -1), report.diagnostics.map(\.value) == ["\(n).5"] {
                right.append(n)
            }
        }
        #expect(right.elements.count == 2000)
    }
}
