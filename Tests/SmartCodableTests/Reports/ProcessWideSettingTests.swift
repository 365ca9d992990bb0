// Each of these tests changes what every decoder of the process does, so each runs in a process of its own.
#if compiler(>=6.2) && (os(Linux) || os(macOS))
import Foundation
import SmartCodable
import Testing

private struct Parcel: SmartCodableX { var id = 0, weight = -1, label: String? = "none", size = 0 }
private struct Sealed: SmartCodableX { @SmartRequired var seal = 0 }

private let messy = #"{"id":"77","weight":2.5,"label":null}"#

private func listen(at level: SmartSentinel.Level) -> SharedList<String> {
    let logs = SharedList<String>()
    SmartSentinel.debugMode = level
    SmartSentinel.onLogGenerated { logs.append($0) }
    return logs
}

struct ProcessWideSettingTests {
    @Test func byDefaultNothingIsPrintedOrHandedOver() async throws {
        let result = try await #require(
            processExitsWith: .success, observing: [\.standardOutputContent, \.standardErrorContent]
        ) {
            let logs = listen(at: SmartSentinel.debugMode)
            #expect(Parcel.deserialize(from: messy) != nil && Parcel.deserialize(from: "{") == nil)
            _ = try SmartJSONDecoder().decodeWithReport(Parcel.self, from: Data(messy.utf8))
            #expect(logs.elements.isEmpty)
        }
        #expect(result.standardOutputContent.isEmpty && result.standardErrorContent.isEmpty)
    }

    @Test func verboseLogsEverythingOnceACall() async throws {
        let result = try await #require(processExitsWith: .success, observing: [\.standardOutputContent]) {
            let logs = listen(at: .verbose)
            _ = Parcel.deserialize(from: #"{"id":1,"weight":1,"label":"","size":1}"#)
            #expect(logs.elements.isEmpty)
            _ = Parcel.deserialize(from: messy, options: [.logContext(header: "GET /parcel", footer: "done")])
            #expect(logs.elements.count == 1)
            let log = try #require(logs.elements.first)
            #expect(log.hasPrefix("GET /parcel\n====") && log.hasSuffix("====\ndone"))
            for key in ["id", "weight", "label", "size"] { #expect(log.contains("┆┄ \(key): ")) }
        }
        #expect(String(decoding: result.standardOutputContent, as: UTF8.self).contains("Parcel 👈🏻 👀"))
    }

    @Test func alertLogsMismatchesAndFailures() async {
        await #expect(processExitsWith: .success) {
            let logs = listen(at: .alert)
            _ = Parcel.deserialize(from: #"{"label":null}"#)
            #expect(logs.elements.isEmpty)
            _ = Parcel.deserialize(from: messy)
            _ = Parcel.deserialize(from: "{\n<")
            _ = [Sealed].deserialize(from: "[{}]")
            let strict = SmartJSONDecoder()
            strict.isStrict = true
            _ = try? strict.decode([Parcel].self, from: Data("[\(messy)]".utf8))
            try #require(logs.elements.count == 4)
            let lines = logs.elements[0].split(separator: "\n").filter { $0.contains("┆┄") }
            #expect(lines.count == 2 && lines[0].contains("id: ") && lines[1].contains("weight: "))
            #expect(logs.elements[1].contains("line 2, column 1"))
            #expect(logs.elements[2].contains("seal: No value"))
            #expect(logs.elements[3].contains("id: Expected to decode 'Int'"))
        }
    }

    @Test func valuesCanBeKeptOutOfEveryLog() async {
        await #expect(processExitsWith: .success) {
            let logs = listen(at: .verbose)
            SmartSentinel.showsValues = false
            _ = Parcel.deserialize(from: messy)
            _ = Sealed.deserialize(from: #"{"seal":77.5}"#)
            _ = Parcel.deserialize(from: messy, options: [.showsValues(true)])
            #expect(logs.elements.map { $0.contains("77") } == [false, false, true])
        }
    }

    @Test func theHandlerGetsEveryThreadsLogsOneAtATimeAndMayDecode() async {
        await #expect(processExitsWith: .success) {
            let (logs, entry) = (SharedList<String>(), NSLock())
            SmartSentinel.debugMode = .alert
            SmartSentinel.onLogGenerated { log in
                guard entry.try() else { return }
                _ = Parcel.deserialize(from: messy)
                logs.append(log)
                entry.unlock()
            }
            DispatchQueue.concurrentPerform(iterations: 200) { _ = Parcel.deserialize(from: #"{"id":"\#($0)"}"#) }
            #expect(logs.elements.count == 200 && Set(logs.elements).count == 200)
        }
    }

    @Test func theDefaultsAreReadOnceACallAndAnOptionWins() async {
        await #expect(processExitsWith: .success) {
            struct Meddler: SmartCodableX {
                var weight = -1
                func didFinishMapping() { SmartCodableOptions.numberStrategy = .strict }
            }
            (SmartCodableOptions.numberStrategy, SmartCodableOptions.ignoreNull) = (.rounded, false)
            let parcel = try #require(Parcel.deserialize(from: messy))
            #expect(parcel.weight == 3 && parcel.label == nil)
            let own = Parcel.deserialize(from: messy, options: [.numberStrategy(.truncate), .ignoreNull(true)])
            #expect(own?.weight == 2 && own?.label == "none")
            let json = #"[{"weight":2.5},{"weight":2.5}]"#
            #expect([Meddler].deserialize(from: json)?.map(\.weight) == [3, 3])
            #expect([Meddler].deserialize(from: json)?.map(\.weight) == [-1, -1])
        }
    }
}
#endif
