import SmartCodableMacro
import Testing

private class Craft: SmartCodableX {
    var name = ""
    required init() {}
}

@SmartSubclass private class Boat: Craft { var hulls = 1 }

private struct NotZero: Decodable, Equatable {
    let value: Int
    init(from decoder: any Decoder) throws {
        value = try decoder.singleValueContainer().decode(Int.self)
        if value == 0 { throw CocoaError(.coderInvalidValue) }
    }
}

private struct Walker: SmartDecodable {
    var values: [Int?] = []
    var throwsAtEnd = false
    init() {}
    init(from decoder: any Decoder) throws {
        var list = try decoder.unkeyedContainer()
        for _ in 0..<5 { values.append(try list.decodeIfPresent(NotZero.self)?.value) }
        throwsAtEnd = (try? list.decode(Int.self)) == nil
    }
}

private struct Counted: SmartCodableX {
    var runs = 0
    mutating func didFinishMapping() { runs += 1 }
}

private struct Holder: SmartCodableX {
    @SmartAny var extra: [String: Any] = [:]
    @SmartCompact.Dictionary var entries: [String: Any] = [:]
    @SmartCompact.Array var numbers: [Int] = []
    @SmartCompact.Array var gaps: [Int?] = []
    @SmartIgnored var ignored = Counted()
    var date: Date?
}

/// What docs/migrating-from-smartcodable.md says of version 7, and of the settings that it plans.
@Suite struct Version7Tests {
    @Test func theMacroModuleKeepsItsName() { #expect(Boat.deserialize(from: #"{"hulls":"2"}"#)?.hulls == 2) }

    @Test func anUnkeyedContainerTakesOneElementAtATime() {
        let walker = Walker.deserialize(from: "[0,2,null,3]")
        #expect(walker?.values == [nil, 2, nil, 3, nil] && walker?.throwsAtEnd == true)
    }

    @Test func valuesInsideAnyFollowTheStrategies() throws {
        var holder = Holder()
        (holder.extra, holder.entries) = (["a": [Data([1, 2, 3])]], ["b": ["c": Date(timeIntervalSince1970: 0)]])
        let written = try SmartValue(parsing: holder.toJSONString(options: [.date(.iso8601)]) ?? "")
        #expect(written["extra"] == ["a": ["AQID"]] && written["entries"] == ["b": ["c": "1970-01-01T00:00:00Z"]])
    }

    @Test func compactListsAndIgnoredModels() {
        let holder = Holder.deserialize(from: #"{"numbers":[1,"2","x",null,3.5],"gaps":[1,null,"x"]}"#)
        #expect(holder?.numbers == [1, 2] && holder?.gaps == [1, nil, nil] && holder?.ignored.runs == 0)
    }

    @Test(arguments: [("3600", 3600.0), ("86400000", 86_400_000), ("2024", 1_704_067_200), ("20240301", 1_709_251_200)])
    func digitsAreADayOnlyIfThatIsPlausible(text: String, seconds: Double) {
        var settings = SmartDecodingSettings()
        settings.defaultTimeZone = TimeZone(secondsFromGMT: 0)
        #expect(
            Holder.deserialize(from: #"{"date":"\#(text)"}"#, settings: settings)?.date?.timeIntervalSince1970
                == seconds)
    }
}
