import Foundation
import SmartCompat
import Testing

/// Input that is too deep, too wide or too long, on a 512 KiB thread. Scripts/check-limits runs these at full size,
/// under a cap on memory and time.
@Suite struct LimitTests {
    private static let keyCount = min(2000 * scale, 100_000)
    private static let digitCount = min(20_000 * scale, 1_000_000)

    static func chain(_ depth: Int) -> String {
        String(repeating: #"{"n":1,"next":"#, count: depth - 1) + #"{"n":1}"# + String(repeating: "}", count: depth - 1)
    }

    private func ones(_ depth: Int) -> Outcome { .read(Array(repeating: 1, count: depth)) }

    @Test(arguments: EntryPoint.allCases)
    func nestingUpToTheLimitIsRead(entry: EntryPoint) async {
        #expect(await onThread(stackKiB: 32768) { entry.read(Self.chain(512)) } == ones(512))
        // Address Sanitizer pads every frame, so that fewer levels fit.
        let fitting = dlsym(dlopen(nil, RTLD_NOW), "__asan_init") == nil ? 24 : 12
        #expect(await onThread { entry.read(Self.chain(fitting)) } == ones(fitting))
        for depth in [100, 512] {
            let outcome = await onThread { entry.read(Self.chain(depth)) }
            #expect(outcome == ones(depth) || outcome.isRefusal(naming: "stack"), "\(depth) levels")
        }
    }

    @Test(arguments: EntryPoint.allCases)
    func nestingPastTheLimitIsRefused(entry: EntryPoint) async {
        for text in [Self.chain(513), Self.chain(20_000), String(repeating: "[", count: 100_000)] {
            #expect(await onThread { entry.read(text) }.isRefusal(naming: "512"))
        }
    }

    private func wrapped(_ text: String, times: Int) -> String {
        (0..<times).reduce(text) { inner, _ in
            // These escapes grow by a few bytes a level, where backslashes would double.
            let escaped = inner.replacingOccurrences(of: "\\", with: "\\u005C").replacingOccurrences(
                of: "\"", with: "\\u0022")
            return #"{"n":1,"next":"\#(escaped)"}"#
        }
    }

    @Test(arguments: EntryPoint.tolerant)
    func jsonInsideStringsCountsTowardTheLimit(entry: EntryPoint) async {
        let (shallow, full, tooDeep) = (
            wrapped(Self.chain(1), times: 12), wrapped(Self.chain(510), times: 2), wrapped(Self.chain(511), times: 2)
        )
        #expect(await onThread { entry.read(shallow) } == ones(13))
        #expect(await onThread(stackKiB: 32768) { entry.read(full) } == ones(512))
        #expect(await onThread { entry.read(tooDeep) }.isRefusal(naming: "512"))
    }

    /// `Convertible` reads JSON inside strings only for the elements of an array, each two levels further down.
    @Test func convertibleCountsJSONInsideStringsToo() async {
        @Sendable func depth(wrapping levels: Int) -> Int? {
            let core = String(repeating: #"{"inner":["#, count: levels) + String(repeating: "]}", count: levels)
            let text = (0..<2).reduce(core) { inner, _ in #"{"inner":[\#(SmartValue.string(inner))]}"# }
            return text.kj.model(PropertyTests.Parcel.self).map {
                Array(sequence(first: $0, next: \.inner.first)).count
            }
        }
        #expect(await onThread(stackKiB: 32768) { depth(wrapping: 254) } == 256)
        let tooDeep = await onThread { depth(wrapping: 255) }
        #expect(tooDeep == nil)
    }

    enum Keys: CaseIterable {
        case distinct, repeated, alikeAtBothEnds, escaped

        var text: String {
            let members = (0..<LimitTests.keyCount).map { number in
                switch self {
                case .distinct: #""k\#(number)":\#(number)"#
                case .repeated: #""n":\#(number + 5)"#
                case .alikeAtBothEnds: #""the same start \#(number + 1_000_000) the same end":\#(number)"#
                case .escaped: #""\u006B\#(number)":\#(number)"#
                }
            }
            return "{" + members.joined(separator: ",") + #","n":5,"text":"last"}"#
        }
    }

    @Test(arguments: Keys.allCases)
    func wideObjectsAreRead(keys: Keys) async {
        let text = keys.text
        for entry in EntryPoint.allCases {
            #expect(await onThread { entry.read(text) } == .read([5], text: "last"), "\(entry)")
        }
    }

    /// Asks for every key, from the last to the first.
    struct Backwards: Decodable {
        var sum = 0

        init(from decoder: any Decoder) throws {
            let object = try decoder.container(keyedBy: FoundationTests.Key.self)
            for key in object.allKeys.reversed() { sum &+= (try? object.decode(Int.self, forKey: key)) == nil ? 0 : 1 }
        }
    }

    @Test(arguments: [JSONDecoder.SmartKeyDecodingStrategy.useDefaultKeys, .fromSnakeCase, .flexible])
    func everyKeyOfAWideObjectIsFoundInAnyOrder(style: JSONDecoder.SmartKeyDecodingStrategy) async {
        let found = await onThread {
            let decoder = SmartJSONDecoder()
            decoder.smartKeyDecodingStrategy = style
            return try? decoder.decode(Backwards.self, from: Data(Keys.alikeAtBothEnds.text.utf8)).sum
        }
        #expect(found == Self.keyCount + 1)
    }

    @Test func aWideDictionaryIsReadAndWritten() async {
        let count = await onThread {
            let read = try? SmartJSONDecoder().decode([String: Int].self, from: Data(Keys.distinct.text.utf8))
            return try? JSON(data: SmartJSONEncoder().encode(read)).count
        }
        #expect(count == Self.keyCount + 1)
    }

    @Test(arguments: EntryPoint.allCases)
    func hugeNumbersFitNoInteger(entry: EntryPoint) async {
        for number in [
            String(repeating: "9", count: Self.digitCount), "1e999999999", "-1e" + String(repeating: "9", count: 99),
        ] {
            let outcome = await onThread { entry.read(#"{"n":\#(number)}"#) }
            #expect(entry == .strict ? outcome.isRefusal(naming: "does not fit") : outcome == .read([-1]))
        }
    }

    struct Amounts: SmartCodableX, Convertible, Equatable {
        var double = 7.0
        var float: Float = 7
        var decimal: Decimal = 7
    }

    @Test func hugeNumbersAreRoundedOrRefused() async {
        let zeros = String(repeating: "0", count: Self.digitCount)
        let one = Amounts(double: 1, float: 1, decimal: 1)
        let rows = [
            ("1.\(zeros)1", one), ("1\(zeros)e-\(zeros.count)", one), ("\"0.\(zeros)1e\(zeros.count + 1)\"", one),
            ("1\(zeros)", Amounts()), ("1e999999999", Amounts()), ("1e-999999999", Amounts()),
        ]
        for (number, expected) in rows {
            let text = #"{"double":\#(number),"float":\#(number),"decimal":\#(number)}"#
            #expect(await onThread { Amounts.deserialize(from: text) } == expected, "\(number.prefix(20))")
            #expect(await onThread { text.kj.model(Amounts.self) } == expected, "\(number.prefix(20))")
        }
    }

    /// Reads what is inside it first, and only then finds that it lacks its own `id`.
    struct Doomed: Decodable {
        enum Keys: CodingKey { case next, id }
        static let counter = CodingUserInfoKey(rawValue: "counter")!

        init(from decoder: any Decoder) throws {
            (decoder.userInfo[Self.counter] as? Counter)?.add()
            let object = try decoder.container(keyedBy: Keys.self)
            _ = try object.decodeIfPresent([Doomed].self, forKey: .next)
            _ = try object.decode(URL.self, forKey: .id)
        }
    }

    @Test func failuresInsideFailuresDoNotMultiply() async {
        let depth = 200
        let text = String(repeating: #"{"next":["#, count: depth) + String(repeating: "]}", count: depth)
        for stackKiB in [512, 32768] {
            let counter = Counter()
            let isRefused = await onThread(stackKiB: stackKiB) {
                let decoder = SmartJSONDecoder()
                decoder.userInfo[Doomed.counter] = counter
                return (try? decoder.decodeWithReport(Doomed.self, from: Data(text.utf8))) == nil
            }
            #expect(isRefused && counter.value <= 4 * depth)
        }
    }
}
