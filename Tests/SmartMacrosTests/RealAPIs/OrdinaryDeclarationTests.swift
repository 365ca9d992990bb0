import Foundation
import SmartCompat
import SmartMacros
import Testing

private struct OnlyRead: Decodable, Equatable { var x = 0 }
private enum Size: String, Codable { case small, medium }
private typealias MaybeText = String?

@SmartModel private struct Reader: SmartDecodable {
    var plain = OnlyRead()
    @SmartKey("k") var keyed = OnlyRead()
    @SmartRequired var needed = OnlyRead()
    @SmartFlat var flat = OnlyRead()
}

@SmartModel private struct OwnWriting {
    let id: Int
    func encode(to encoder: any Encoder) throws { try ["number": id].encode(to: encoder) }
}

@SmartModel private struct OwnReading {
    @SmartField("ID") let id: Int
    init(from decoder: any Decoder) throws { id = try decoder.singleValueContainer().decode(Int.self) }
}

@SmartModel private struct Cup {
    @SmartField(default: Size.medium) let size: Size
    @SmartField(ignored: true) var note: MaybeText
}

@Suite struct OrdinaryDeclarationTests {
    @Test func membersThatAreOnlyDecodable() {
        let value = Reader.deserialize(from: #"{"plain":{"x":1},"k":{"x":2},"needed":{"x":3},"x":4}"#)
        #expect([value?.plain.x, value?.keyed.x, value?.needed.x, value?.flat.x] == [1, 2, 3, 4])
    }

    @Test func oneHalfByHand() throws {
        #expect(OwnWriting.deserialize(from: #"{"id":"7"}"#)?.toJSONString() == #"{"number":7}"#)
        #expect(OwnReading.deserialize(from: "7")?.toJSONString() == #"{"ID":7}"#)
        #expect(try foundationJSON(foundationDecode(OwnReading.self, "7")) == #"{"ID":7}"#)
    }

    @Test func anIgnoredAliasOfAnOptional() {
        #expect(Cup.deserialize(from: #"{"note":"a"}"#)?.toJSONString() == #"{"size":"medium"}"#)
    }
}
