#if canImport(Observation)
import Foundation
import Observation
import SmartCodable
import Testing

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@Observable
private final class Profile: SmartCodableX {
    var userName = "guest"
    var age: Int? = 7
    var friends: [Profile] = []
    @ObservationIgnored @SmartKey("uid") var id = 0

    init() {}

    // The macro would add this as a constant, which the compiler warns of in any `Decodable` type.
    // swift-format-ignore
    @ObservationIgnored private var _$observationRegistrar = ObservationRegistrar()
}

struct ObservableModelTests: DecodingSuite {
    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    @Test func declaredNamesAreReadAndWritten() throws {
        let json = #"{"userName":"ann","age":"30","friends":[{"age":null}],"uid":1}"#
        let profile = try #require(Profile.deserialize(from: json))
        let written =
            #"{"userName":"ann","age":30,"friends":[{"userName":"guest","age":7,"friends":[],"id":0}],"id":1}"#
        #expect(profile.toJSONString() == written)
        let snake = try #require(profile.toJSONString(useMappedKeys: true, options: [.key(.toSnakeCase)]))
        #expect(snake.hasPrefix(#"{"user_name":"ann","#))
        #expect(Profile.deserialize(from: snake, options: [.key(.fromSnakeCase)])?.toJSONString() == written)
    }

    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    @Test func reportsAndErrorsUseTheDeclaredNames() throws {
        let json = #"{"age":"30","friends":[],"uid":1}"#
        let expected = ["userName missing: kept the initial value", "age wrongType: converted"]
        #expect(try events(Profile.self, json, [.reportsUnreadKeys]) == expected)
        #expect(failure(Profile.self, json, by: decoder(isStrict: true)) == "keyNotFound /userName")
    }
}
#endif
