import Foundation
import SmartCompat
import Testing

struct KakaConfigTests {
    @Test func theNearestSettingAnswersAndLaterOnesApply() {
        class Craft: Convertible {
            var id = 0
            required init() {}
        }
        class Boat: Craft {}
        final class Ferry: Boat {}
        func ids() -> [Int?] {
            let text = #"{"id":1,"craft":2,"boat":3}"#
            return [text.kj.model(Craft.self)?.id, text.kj.model(Boat.self)?.id, text.kj.model(Ferry.self)?.id]
        }
        #expect(ids() == [1, 1, 1])
        ConvertibleConfig.setModelKey(for: Craft.self) { _ in "craft" }
        #expect(ids() == [2, 2, 2])
        ConvertibleConfig.setModelKey(for: [Boat.self]) { _ in "boat" }
        #expect(ids() == [2, 3, 3])
        ConvertibleConfig.setModelValue(for: Ferry.self) { value, _ in (value as? Int).map { $0 * 10 } }
        #expect(ids() == [2, 3, 30])

        let ferry: Craft = Ferry()
        #expect(ferry.kj.JSONString() == #"{"id":0}"#)
        ConvertibleConfig.setJSONKey(for: Boat.self) { $0.name.uppercased() }
        ConvertibleConfig.setJSONValue(for: Craft.self) { _, _ in "x" }
        #expect(ferry.kj.JSONString() == #"{"ID":"x"}"# && Craft().kj.JSONString() == #"{"id":"x"}"#)
    }

    @Test func settingsMayChangeWhileThreadsConvert() {
        struct Job: Convertible { var n = 0, cost = -1 }
        DispatchQueue.concurrentPerform(iterations: 400) { n in
            if n % 20 == 0 { ConvertibleConfig.setModelKey(for: Job.self) { "key\(n)" + $0.name } }
            let job = #"{"n":\#(n),"cost":2.5}"#.kj.model(Job.self)
            #expect(job?.n == n && job?.cost == 2)
        }
    }

    // These change process-wide settings for good, so each has a process of its own.
    #if compiler(>=6.2) && (os(Linux) || os(macOS))
    struct Page: Convertible { var pageNo = 0, lineCount = 0 }

    @Test func globalSettings() async {
        await #expect(processExitsWith: .success) {
            let text = #"{"page_no":1,"lineCount":2}"#
            #expect(text.kj.model(Page.self)?.pageNo == 0)
            ConvertibleConfig.setModelKey { $0.name.kj.underlineCased() }
            ConvertibleConfig.setModelValue { value, _ in (value as? Int).map { $0 + 10 } }
            let page = try #require(text.kj.model(Page.self))
            #expect(page.kj.JSONString() == #"{"pageNo":11,"lineCount":12}"#)
            ConvertibleConfig.setJSONKey { $0.name.uppercased() }
            ConvertibleConfig.setJSONValue { value, _ in value.map { "\($0)" } }
            #expect(page.kj.JSONString() == #"{"PAGENO":"11","LINECOUNT":"12"}"#)

            ConvertibleConfig.setModelValue(for: Page.self) { _, _ in nil }
            let property = try #require((Metadata.type(page) as? ModelType)?.properties?.first)
            #expect(ConvertibleConfig.modelKey(from: property) as? String == "page_no")
            #expect(ConvertibleConfig.modelKey(from: property, page) as? String == "page_no")
            #expect(ConvertibleConfig.modelValue(from: 1, property) as? Int == 11)
            #expect(ConvertibleConfig.modelValue(from: 1, property, page) == nil)
            #expect(ConvertibleConfig.JSONKey(from: property) == ConvertibleConfig.JSONKey(from: property, page))
            #expect(ConvertibleConfig.JSONValue(from: 1, property) as? String == "1")
            #expect(ConvertibleConfig.JSONValue(from: 1, property, page) as? String == "1")
        }
    }

    @Test func keysAreAskedOnce() async {
        await #expect(processExitsWith: .success) {
            var calls = 0
            ConvertibleConfig.setModelKey(for: Page.self) {
                calls += 1
                return $0.name
            }
            for _ in 0..<3 { _ = "[{},{}]".kj.modelArray(Page.self) }
            #expect(calls == 2)
        }
    }

    final class Link: Convertible { var next: Link? }

    struct Bench: Convertible {
        var size: Int8 = 0
        var grade = Grade.fine
        var tools: [Tool] = []
    }

    @Test func debugModeLogsWhatHappened() async {
        await #expect(processExitsWith: .success) {
            var logs: [String] = []
            SmartSentinel.onLogGenerated { logs.append($0) }
            let text = #"{"size":300,"grade":"odd","tools":[{"weight":"2kg"},5]}"#
            _ = text.kj.model(Bench.self)
            #expect(logs.isEmpty)
            SmartSentinel.debugMode = .verbose
            _ = text.kj.model(Bench.self)
            _ = "{".kj.model(Bench.self)
            let link = Link()
            link.next = link
            _ = link.kj.JSONString()
            link.next = nil
            try #require(logs.count == 3)
            let lines = [
                "size: The number does not fit in 'Int8'. Got 300. Kept the initial value.",
                "grade: Unknown case of 'Grade'.",
                "name: No value associated with key.", #"Got "2kg". Converted."#, "Got 5. Dropped.",
            ]
            for line in lines { #expect(logs[0].contains(line)) }
            #expect(logs[1].contains("line 1") && logs[2].contains("cycles"))
        }
    }
    #endif
}
