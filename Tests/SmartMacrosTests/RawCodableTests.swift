import Foundation
import SmartMacros
import Testing

@RawCodable public enum Grade: String, Sendable { case fine, coarse }

@RawCodable private enum Ratio: Double, Decodable { case half = 0.5 }

@Suite struct RawCodableTests {
    enum Outer<Unused> {
        @RawCodable enum Gear: Int, Codable, CaseIterable { case low, mid, high }
    }

    @RawCodable enum Switch: RawRepresentable {
        case on

        init?(rawValue: [Bool]) { if rawValue == [true] { self = .on } else { return nil } }
        var rawValue: [Bool] { [true] }
    }

    @Test func anyRawTypeRoundTrips() throws {
        #expect(try foundationDecode(Grade.self, #""coarse""#) == .coarse)
        #expect(try foundationJSON([Grade.fine]) == #"["fine"]"#)
        #expect(try foundationJSON(foundationDecode(Outer<Int>.Gear.self, "2")) == "2")
        #expect(try foundationJSON(foundationDecode(Ratio.self, "0.5")) == "0.5")
        #expect(try foundationJSON(foundationDecode(Switch.self, "[true]")) == "[true]")
    }

    @Test func unknownValueIsNamed() throws {
        do {
            Issue.record("decoded \(try foundationDecode([Grade].self, #"["fine", "medium"]"#))")
        } catch DecodingError.dataCorrupted(let context) {
            #expect(context.debugDescription == "Unknown Grade raw value: medium")
            #expect(context.codingPath.map(\.intValue) == [1])
        }
    }
}
