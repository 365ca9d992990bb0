import Foundation
import SmartCompat
import Testing

/// Many threads at once. Scripts/sanitize runs these under Thread Sanitizer.
@Suite struct ThreadTests {
    /// Each `Tag` makes a type that no thread has seen yet.
    struct Fresh<Tag>: SmartCodableX, Convertible {
        var id = 0
        var name = "initial"
        @SmartDate var day: Date?

        static func mappingForKey() -> [SmartKeyTransformer]? { [CodingKeys.id <--- ["key", "id"]] }
    }

    private static func useFirst<Tag>(_ tag: Tag.Type, depth: Int, id: Int) -> Bool {
        let text = #"{"id":"\#(id)","name":null,"day":"2024/01/02 03:04 +01:00"}"#
        let (model, converted) = (Fresh<Tag>.deserialize(from: text), text.kj.model(Fresh<Tag>.self))
        return model?.id == id && model?.name == "initial" && model?.toJSONString()?.contains("03:04+01:00") == true
            && converted?.id == id && converted?.kj.JSONObject()["name"] as? String == "initial"
            && (depth == 0 || useFirst([Tag].self, depth: depth - 1, id: id))
    }

    @Test func typesAreFirstUsedByManyThreadsAtOnce() async {
        #expect(await holdsOnManyThreads { Self.useFirst(Int.self, depth: 20, id: $0) })
    }

    @Test func oneDecoderAndOneEncoderServeManyThreads() async {
        let (decoder, encoder) = (SmartJSONDecoder(), SmartJSONEncoder())
        let shared = JSON(parseJSON: #"{"n":"1","next":{"n":2}}"#)
        let holds = await holdsOnManyThreads { number in
            (0..<30 * scale).allSatisfy { round in
                decoder.smartOptions = [.ignoreNull(round % 2 == 0)]
                encoder.useMappedKeys = round % 2 == 0
                var json = shared
                json["next"]["n"].int = number
                guard let (link, report) = try? decoder.decodeWithReport(Link.self, from: encoder.encode(json)) else {
                    return false
                }
                return Outcome(link) == .read([1, number]) && report.faults.first?.path == ["n"]
            }
        }
        #expect(holds && shared["next"]["n"] == 2)
    }

    @Test func optionsStayWithTheirCall() async {
        let holds = await holdsOnManyThreads { number in
            let options: Set<SmartDecodingOption> = [.numberStrategy(number % 2 == 0 ? .truncate : .rounded)]
            return (0..<50 * scale).allSatisfy { _ in
                Link.deserialize(from: #"{"n":0.5}"#, options: options)?.n == number % 2
            }
        }
        #expect(holds)
    }

    /// Decodes in every hook that it has.
    struct Busy: SmartCodableX, Convertible {
        var first = Link.deserialize(from: #"{"n":"1"}"#)?.n
        var second = 0

        static func mappingForKey() -> [SmartKeyTransformer]? {
            [CodingKeys.second <--- Link.deserialize(from: #"{"text":"other"}"#)!.text]
        }

        mutating func didFinishMapping() {
            if second == 1 { second = Busy.deserialize(from: #"{"other":2}"#)?.second ?? 0 }
        }

        // swift-format-ignore: AlwaysUseLowerCamelCase
        mutating func kj_didConvertToModel(from json: [String: Any]) {
            if second == 1 { second = #"{"second":2}"#.kj.model(Busy.self)?.second ?? 0 }
        }
    }

    @Test func aHookMayDecode() async {
        let holds = await holdsOnManyThreads { _ in
            [Busy.deserialize(from: #"{"other":1}"#), #"{"second":1}"#.kj.model(Busy.self)].allSatisfy {
                $0?.first == 1 && $0?.second == 2
            }
        }
        #expect(holds)
    }

    // These change process-wide settings, so each runs in a process of its own.
    #if compiler(>=6.2) && (os(Linux) || os(macOS))
    @Test func defaultsAreReadOncePerCall() async {
        await #expect(processExitsWith: .success) {
            let holds = await holdsOnManyThreads { number in
                (0..<50 * scale).allSatisfy { round in
                    SmartCodableOptions.numberStrategy = (number + round) % 2 == 0 ? .truncate : .rounded
                    SmartCodableOptions.ignoreNull = round % 2 == 0
                    let outcome = EntryPoint.deserialize.read(#"{"n":0.5,"next":{"n":0.5}}"#)
                    return outcome == .read([0, 0]) || outcome == .read([1, 1])
                }
            }
            #expect(holds)
        }
    }

    @Test func convertibleConfigChangesWhileOthersConvert() async {
        await #expect(processExitsWith: .success) {
            let holds = await holdsOnManyThreads { number in
                (0..<30 * scale).allSatisfy { _ in
                    ConvertibleConfig.setModelKey(for: ConvertibleLink.self) { property in
                        let key = #"{"name":"k\#(number % 2)"}"#.kj.model(PropertyTests.Parcel.self)?.name
                        return property.name == "n" ? key ?? "" : property.name
                    }
                    ConvertibleConfig.setJSONValue { value, _ in value }
                    let link = #"{"k0":5,"k1":6}"#.kj.model(ConvertibleLink.self)
                    return (link?.n == 5 || link?.n == 6) && link?.kj.JSONObject()["n"] as? Int == link?.n
                }
            }
            #expect(holds)
        }
    }

    @Test func theHandlerGetsEveryLogAndMayDecode() async {
        await #expect(processExitsWith: .success) {
            let logs = Counter()
            let holds = await holdsOnManyThreads { _ in
                (0..<20).allSatisfy { round in
                    SmartSentinel.debugMode = round % 2 == 0 ? .verbose : .alert
                    SmartSentinel.onLogGenerated { _ in
                        if Link.deserialize(from: #"{"n":"2"}"#)?.n == 2, SmartSentinel.debugMode != .none {
                            logs.add()
                        }
                    }
                    return (round % 4 == 0 ? EntryPoint.convertible : .deserialize).read(#"{"n":[]}"#) == .read([-1])
                }
            }
            #expect(holds && logs.value == 8 * 20)
        }
    }
    #endif
}
