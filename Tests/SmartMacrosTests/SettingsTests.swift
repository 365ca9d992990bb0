import SmartMacros
import Testing

struct SettingsTests {
    @SmartModel struct Repo: Equatable { let fullName: String, stars: Int? }
    @SmartUnion(tag: "t") enum Pay: Equatable {
        struct Negative: Error {}
        case card(cents: Int)

        mutating func didFinishMapping() { if self == .card(cents: 0) { self = .card(cents: 1) } }
        func validate() throws { if case .card(..<0) = self { throw Negative() } }
    }

    @Test func oneValueServesEveryCall() throws {
        let data = Data(#"{"full_name":"a"}"#.utf8)
        var settings = SmartDecodingSettings()
        settings.smartKeyDecodingStrategy = .fromSnakeCase

        let repo = Repo.deserialize(from: data, settings: settings)
        let decoder = SmartJSONDecoder()
        decoder.settings = settings

        #expect(repo == Repo(fullName: "a", stars: nil))
        #expect(try decoder.decode(Repo.self, from: data) == repo)
        #expect(Repo.deserialize(from: data, options: [.key(.useDefaultKeys)], settings: settings) == nil)
    }

    @Test func thePropertiesAreViewsOfTheSettings() {
        let (decoder, encoder) = (SmartJSONDecoder(), SmartJSONEncoder())
        (decoder.isStrict, decoder.smartOptions, decoder.settings.wrapsSingleValues) = (
            true, [.reportsUnreadKeys], true
        )
        #expect(decoder.settings.isStrict && decoder.settings.reportsUnreadKeys && decoder.wrapsSingleValues)

        (encoder.smartOptions, encoder.settings.smartKeyEncodingStrategy) = ([.explicitNulls], .toSnakeCase)
        #expect(encoder.smartKeyEncodingStrategy == .toSnakeCase)
        #expect(
            Repo(fullName: "a", stars: nil).toJSONString(settings: encoder.settings)
                == #"{"full_name":"a","stars":null}"#)
    }

    @Test func aUnionHasWhatAModelHas() {
        let pays = [Pay].deserialize(from: #"[{"t":"card","cents":0},{"t":"card","cents":-1}]"#)
        #expect(pays?.first?.toJSONString() == #"{"t":"card","cents":1}"# && pays?.count == 1)
    }
}
