#if canImport(Observation)
import Observation
import SmartMacros
import Testing

private class Thing: SmartCodable {
    required init() {}
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@Observable @SmartSubclass private class Device: Thing {
    var name = ""
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@SmartSubclass @Observable private final class Lamp: Device {
    var level = 5
    var room: String? = "hall"
    @ObservationIgnored var serial = 1
    @ObservationIgnored @SmartIgnored var cache = 2
}

@Suite struct ObservableSubclassTests {
    @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
    @Test func propertiesGoByTheirDeclaredNames() {
        let lamp = Lamp.deserialize(from: #"{"name":"a","level":"7","room":[],"cache":9}"#)
        #expect(lamp?.toJSONString() == #"{"name":"a","level":7,"room":"hall","serial":1}"#)
        #expect(lamp?.cache == 2)
        #expect(Lamp.deserialize(from: "{}")?.level == 5)
    }
}
#endif
