import Foundation
import SmartSentinel
import Testing

struct DriftTests {
    private func report(_ paths: [SmartPath], of type: String = "Feed", found: String = "String") -> SmartReport {
        SmartReport(
            typeName: type,
            diagnostics: paths.map {
                SmartDiagnostic(
                    path: $0, kind: .wrongType, expected: "Int", found: found, action: .converted, value: "secret",
                    detail: "secret")
            })
    }

    private func counts(_ summary: SmartSummary?) -> [String] {
        summary?.entries.map { "\($0.place) \($0.count)" } ?? []
    }

    private func keys(_ numbers: Range<Int>) -> [SmartPath] { numbers.map { [.key("k\($0)")] } }

    @Test func addsUpByTypeUntilDrained() throws {
        let drift = SmartDriftCollector()
        for one in [report([["a", 0], ["b"]]), report([["c"], ["a", 7]]), report([["a"]], of: "User")] {
            drift.add(one)
        }
        drift.add(report([], of: "Clean"))
        let summaries = drift.drain()
        #expect(summaries.mapValues(counts) == ["Feed": ["a[*] 2", "b 1", "c 1"], "User": ["a 1"]])
        #expect(!String(decoding: try JSONEncoder().encode(summaries), as: UTF8.self).contains("secret"))
        #expect(drift.drain().isEmpty)
    }

    @Test func aMutedPlaceCoversWhatLiesUnderIt() {
        let under: [SmartPath] = [[], ["amount"], [3], ["a.b"]].map { SmartPath(["items", 0, "price"] + $0) }
        let drift = SmartDriftCollector(muting: ["items[*].price"])
        drift.add(report(under + [["items", 0, "priceList"], ["items", 0], ["old", "items", 0, "price"]]))
        drift.add(report(under, of: "Quiet"))
        #expect(
            drift.drain().mapValues(counts) == ["Feed": ["items[*].priceList 1", "items[*] 1", "old.items[*].price 1"]])
    }

    @Test func noCountIsLostBetweenThreads() async {
        let (drift, one) = (SmartDriftCollector(), report([["a"], ["b"]]))
        let drained = await withTaskGroup(of: Int.self) { group in
            for _ in 0..<8 {
                group.addTask {
                    (0..<500).reduce(0) { total, round in
                        drift.add(one)
                        return total + (round % 70 == 0 ? drift.drain()["Feed"]?.totalCount ?? 0 : 0)
                    }
                }
            }
            return await group.reduce(0, +)
        }
        #expect(drained + (drift.drain()["Feed"]?.totalCount ?? 0) == 8000)
    }

    @Test func typesAndEntriesAreBoundedAndCountsExact() {
        let drift = SmartDriftCollector()
        drift.add(report(keys(10_000..<10_100), of: "T0"))
        for type in 0..<6 { drift.add(report(keys(0..<10_000), of: "T\(type)")) }
        for type in 6..<1200 { drift.add(report([["a"]], of: "T\(type)")) }
        for kind in 0..<900 { drift.add(report([["a"]], of: "T6", found: "F\(kind)")) }
        let summaries = drift.drain()
        #expect(summaries.count == 1001 && counts(summaries["…"]) == ["… 200"])
        #expect(summaries["T0"]?.entries.count == 10_001 && counts(summaries["T0"]).last == "… 100")
        #expect(counts(summaries["T5"]) == ["… 10000"] && summaries["T6"]?.entries.count == 501)
        let added: Int = [100, 60_000, 1194, 900].reduce(0, +)
        let counted: Int = summaries.values.map(\.totalCount).reduce(0, +)
        #expect(counted == added)
    }

    @Test func mergingAddsLikeEntries() {
        let (first, second) = (report([["a"], ["b"]]).summary, report([["c"], ["a"]]).summary)
        #expect(counts(first.merging(second)) == ["a 2", "b 1", "c 1"])
        #expect(first.merging(report([["a"]], found: "Bool").summary).entries.count == 3)
        let full = report(keys(0..<10_005)).summary
        #expect(full.merging(report([]).summary) == full && counts(full.merging(first)).last == "… 7")
    }

    @Test func aSummaryOfTheFirstReleaseOpens() throws {
        let stored = try JSONDecoder().decode(SmartSummary.self, from: Data(StoredSummary.json.utf8))
        #expect(stored.description == StoredSummary.description && stored.merging(stored).totalCount == 16)
        let damaged = StoredSummary.json.replacingOccurrences(of: #""count":2"#, with: #""count":\#(Int.max)"#)
        let huge = try JSONDecoder().decode(SmartSummary.self, from: Data(damaged.utf8))
        #expect(huge.merging(huge).totalCount == .max)
    }
}
