import Foundation
import SmartMacros
import Testing

open class Vessel: SmartCodable {
    public var id = 0
    public required init() {}
}

@SmartSubclass open class OpenVessel<Load: Codable>: Vessel {
    public var load: Load?
}

/// A wrapper as another library would write it, with its own answer to a missing key.
@propertyWrapper private struct OrSeven: Codable {
    var wrappedValue: Int
    init(wrappedValue: Int) { self.wrappedValue = wrappedValue }
    init(from decoder: any Decoder) throws { wrappedValue = try decoder.singleValueContainer().decode(Int.self) }
    func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

extension KeyedDecodingContainer {
    fileprivate func decode(_ type: OrSeven.Type, forKey key: Key) throws -> OrSeven {
        try decodeIfPresent(type, forKey: key) ?? OrSeven(wrappedValue: 7)
    }
}

@propertyWrapper private struct Boxed: Codable {
    var wrappedValue: Int
}

/// Every kind of class and of property, compiled for real. These hold under any coder, so Foundation's are used.
@Suite struct SubclassDeclarationTests {
    @SmartSubclass private final class Kinds: Vessel {
        var plain = 1, second = "b"
        var (left, right) = (1, 2)
        var `default` = 1
        // swift-format-ignore: IdentifiersMustBeASCII
        var größe = 1
        var optional: Int?
        // swift-format-ignore
        var unwrapped: Int!
        private var hidden = 1
        private(set) var description = "d"
        weak var peer: Vessel?
        let constant = 5
        var observed = 1 { didSet { plain = -1 } }
        lazy var cache: Int = { fatalError("a lazy property is left alone") }()
        static let shared = 1
        var computed: Int { plain }
        #if SMART_NEVER_SET
        var branch = "never"
        #else
        var branch = 1
        #endif
    }

    @Test func everyKindOfPropertyRoundTrips() throws {
        let json =
            #"{"branch":2,"constant":5,"default":3,"description":"x","größe":4,"hidden":6,"id":7,"left":8,"#
            + #""observed":9,"optional":10,"plain":11,"right":12,"second":"y","unwrapped":13}"#
        #expect(try foundationJSON(foundationDecode(Kinds.self, json)) == json)
    }

    @Test func missingKeysKeepInitialValuesAndNilIsLeftOut() throws {
        let kinds = try foundationDecode(Kinds.self, #"{"id":0,"constant":6,"plain":null,"cache":1}"#)
        let json = try foundationJSON(kinds)
        #expect(try foundationJSON(Kinds()) == json)
        #expect(!json.contains("null"))
    }

    @Test func foundationStillRefusesAWrongType() {
        #expect(throws: DecodingError.self) { try foundationDecode(Kinds.self, #"{"id":0,"plain":"1"}"#) }
    }

    @SmartSubclass private class Assigned: Vessel {
        let serial: Int
        let note: String?
        var low, high: Int
        @OrSeven var lucky: Int

        required init() {
            (serial, note, low, high, lucky) = (1, "none", 2, 3, 4)
            super.init()
        }
    }

    @Test func propertiesWithoutInitialValues() throws {
        let value = try foundationDecode(Assigned.self, #"{"id":1,"serial":5,"low":6,"high":8}"#)
        #expect(try foundationJSON(value) == #"{"high":8,"id":1,"low":6,"lucky":7,"serial":5}"#)
        #expect(throws: DecodingError.self) { try foundationDecode(Assigned.self, #"{"id":1}"#) }
    }

    @SmartSubclass private class Wrapped: Vessel {
        @OrSeven var lucky = 1
        @Boxed var `repeat` = 2
    }

    @Test func otherWrappersKeepTheirCodingAndTheirOverloads() throws {
        let empty = try foundationDecode(Wrapped.self, #"{"id":0}"#)
        #expect(empty.lucky == 7 && empty.repeat == 2)
        let json = #"{"id":0,"lucky":3,"repeat":{"wrappedValue":4}}"#
        #expect(try foundationJSON(foundationDecode(Wrapped.self, json)) == json)
    }

    @SmartSubclass private class Chosen: Vessel {
        var name = ""
        var onChange: () -> Void = {}

        enum CodingKeys: String, CodingKey { case name = "title" }
    }

    @Test func handWrittenKeysChooseAndRename() throws {
        let json = #"{"id":1,"title":"x"}"#
        #expect(try foundationJSON(foundationDecode(Chosen.self, json)) == json)
    }

    @Test func genericLocalAndEmptyClasses() throws {
        @SmartSubclass class Empty: OpenVessel<[Int]> {}
        @SmartSubclass class Inactive: Empty {
            #if SMART_NEVER_SET
            var never = 1
            #endif
        }
        @SmartSubclass final class Last: Inactive { var last = 0 }
        let json = #"{"id":1,"last":3,"load":[2]}"#
        #expect(try foundationJSON(foundationDecode(Last.self, json)) == json)
    }

    @Test func baseThatOnlyDecodes() throws {
        struct Part: Decodable { var size = 0 }
        class Base: SmartDecodable { required init() {} }
        @SmartSubclass class Derived: Base { var part = Part() }
        #expect(try foundationDecode(Derived.self, #"{"part":{"size":2}}"#).part.size == 2)
    }

    @Test func classesThatAreOnlyCodableNeedNoEmptyInitializer() throws {
        class Base: Codable {
            let id: Int
            init(id: Int) { self.id = id }
        }
        @SmartSubclass class Derived: Base {
            let size: Int
            init(size: Int) {
                self.size = size
                super.init(id: 1)
            }
        }
        #expect(try foundationDecode(Derived.self, foundationJSON(Derived(size: 2))).size == 2)
    }

    // swift-format-ignore
    @SmartSubclass private class Awkward: Vessel {
        var `Type` = 1, `self` = 1, `init` = 1, stringValue = 1, container = 1, reader = 1, decoder = 1, type = 1
    }

    @Test func namesThatTheExpansionUsesItself() throws {
        let json = #"{"Type":2,"container":3,"decoder":4,"id":5,"init":6,"reader":7,"self":8,"stringValue":9,"type":0}"#
        #expect(try foundationJSON(foundationDecode(Awkward.self, json)) == json)
    }

    @Test func propertyListsRoundTrip() throws {
        let vessel = OpenVessel<String>()
        (vessel.id, vessel.load) = (3, "tea")
        let copy = try PropertyListDecoder().decode(OpenVessel<String>.self, from: PropertyListEncoder().encode(vessel))
        #expect(copy.id == 3 && copy.load == "tea")
    }
}
