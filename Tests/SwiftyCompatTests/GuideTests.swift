import Foundation
import SmartCompat
import Testing

/// The examples of the guides to `JSON` and `@Default`.
struct GuideTests {
    @Test func readingAndEditing() throws {
        let data = Data(#"{"users":[{"name":"Ada","age":"36"}]}"#.utf8)
        var json = try JSON(data: data)
        let name = json["users"][0]["name"].stringValue  // "Ada"
        let age = json["users", 0, "age"].intValue  // 36
        let error = json["users"][5]["name"].error  // .indexOutOfBounds
        json["users", 0, "name"] = "Grace"
        #expect(name == "Ada" && age == 36 && error == .indexOutOfBounds && json["users", 0, "name"] == "Grace")
    }

    @Test func decodingAPart() {
        struct User: Codable {
            var id: Int
            var active: JSON?
        }
        let response = JSON(parseJSON: #"{"user":{"id":"7","active":1}}"#)
        let user = response["user"].decodeObject(User.self)  // id is 7, active?.boolValue is true
        #expect(user?.id == 7 && user?.active?.boolValue == true)
    }

    @Test func defaults() throws {
        struct Member: Codable {
            @Default<Int> var age: Int
            @Default<[String]> var badges: [String]
        }
        let data = Data(#"{"age":null}"#.utf8)
        let member = try JSONDecoder().decode(Member.self, from: data)  // age is 0, badges is []
        #expect(member.age == 0 && member.badges == [])
    }

    @Test func markers() throws {
        enum Yes: DefaultValue { static let defaultValue = true }
        struct Settings: Codable {
            @Default<Yes> var playsSound: Bool
        }
        #expect(try JSONDecoder().decode(Settings.self, from: Data("{}".utf8)).playsSound)
    }

    @Test func enums() throws {
        enum Plan: Int, EnumCodable, DefaultValue {
            case unknown, free, paid
            static let defaultCase = Plan.unknown
            static let defaultValue = Plan.free
        }
        struct Subscription: Codable {
            var previous: Plan
            @Default<Plan> var current: Plan
        }
        let subscription = try JSONDecoder().decode(Subscription.self, from: Data(#"{"previous":9}"#.utf8))
        #expect(subscription.previous == .unknown && subscription.current == .free)
    }
}
