import Foundation
import SmartMacros
import Testing

/// The examples of docs/models.md, and those of docs/enums.md and docs/inheritance.md that use `@SmartModel`.
@Suite struct ModelsPageTests {
    @SmartModel struct Repo {
        let id: Int
        let license: String?
        var stars = 0
        @SmartField("html_url", "links.web") let page: URL
        @SmartField(default: 20) let pageSize: Int
    }

    @Test func theDeclarationSaysWhatIsRequired() {
        let json = #"{"id":"7","stars":"many","links":{"web":"https://example.com"}}"#
        let repo = Repo.deserialize(from: json)  // id 7, no license, 0 stars, the page, page size 20
        let error = Repo.deserialize(from: #"{"message":"Not Found"}"#)  // nil
        #expect(repo?.toJSONString() == #"{"id":7,"stars":0,"html_url":"https:\/\/example.com","pageSize":20}"#)
        #expect(error == nil)
    }

    @SmartModel(keys: .snakeCase) struct Visit {
        let guestName: String
        @SmartField("at", dateFormat: .timestampMilliseconds) let time: Date
        @SmartField(ignored: true) var isSelected = false
    }

    @Test func keysAndFormats() {
        let visit = Visit.deserialize(from: #"{"guest_name":"Ada","at":5000}"#)
        let text = visit?.toJSONString()  // {"guest_name":"Ada","at":5000}
        #expect(text == #"{"guest_name":"Ada","at":5000}"#)
        #expect(visit?.time == Date(timeIntervalSince1970: 5))
    }

    @SmartModel struct Booking {
        struct NoGuests: Error {}

        let id: Int
        var guests = 1

        mutating func didFinishMapping() { guests = min(guests, 8) }
        func validate() throws { if guests < 1 { throw NoGuests() } }
    }

    @Test func hooks() {
        let bookings = [Booking].deserialize(from: #"[{"id":7,"guests":20},{"guests":2},{"id":9,"guests":0}]"#)
        // only booking 7, with 8 guests
        #expect(bookings?.toJSONString() == #"[{"id":7,"guests":8}]"#)
        let error = thrown(DecodingError.self) {
            try SmartJSONDecoder().decode(Booking.self, from: Data(#"{"id":9,"guests":0}"#.utf8))
        }
        var underlying: (any Error)?
        if case .dataCorrupted(let context) = error { underlying = context.underlyingError }
        #expect(underlying is Booking.NoGuests)
    }

    struct Plain: Codable { let count: Int }

    @SmartModel struct Shelf {
        let plain: Plain
        var booking = Booking(id: 1)
        @SmartAny var extra: [String: Any] = [:]
    }

    @Test func nestedKindsKeepTheirOwnRules() {
        let json = #"{"plain":{"count":"3"},"booking":{},"extra":{"n":1}}"#
        let written = #"{"plain":{"count":3},"booking":{"id":1,"guests":1},"extra":{"n":1}}"#
        #expect(Shelf.deserialize(from: json)?.toJSONString() == written)
        #expect(Shelf.deserialize(from: #"{"plain":{"count":1},"booking":{"id":2,"guests":0}}"#) == nil)
        #expect(Shelf.deserialize(from: #"{"plain":{}}"#) == nil)
        #expect(Shelf.deserialize(from: #"{"plain":{"count":null}}"#) == nil)
    }

    @Test func withoutTheMacro() {
        struct Ticket: SmartCodableX {
            @SmartRequired var id = 0
            var seat = "any"
        }

        let tickets = [Ticket].deserialize(from: #"[{"id":"7"},{"seat":"4A"}]"#)  // only ticket 7
        #expect(tickets?.toJSONString() == #"[{"id":7,"seat":"any"}]"#)
    }

    enum Size: String, Codable { case small, large }
    @SmartModel struct Cup { var size = Size.small }

    @Test func rawValues() {
        let cups = [Cup].deserialize(from: #"[{"size":"LARGE"},{"size":"huge"}]"#)  // large, small
        #expect(cups?.map(\.size) == [.large, .small])
    }

    @SmartModel struct Quote { let text: String }

    @SmartUnion(tag: "kind", fallback: "unknown")
    enum Block {
        case quote(Quote)  // {"kind": "quote", "text": "hi"}
        @SmartTag("img") case image(width: Int, height: Int = 0)  // {"kind": "img", "width": 640}
        case divider  // {"kind": "divider"}
        case unknown
    }

    @Test func unions() throws {
        let json =
            #"[{"kind":"quote","text":"hi"},{"kind":"img","width":640},{"kind":"divider"},{"kind":"poll"},{"kind":"quote"}]"#
        let written =
            #"[{"kind":"quote","text":"hi"},{"height":0,"kind":"img","width":640},{"kind":"divider"},{"kind":"unknown"}]"#
        #expect(try foundationJSON(SmartJSONDecoder().decode([Block].self, from: Data(json.utf8))) == written)
    }

    @SmartModel class Animal { let name: String }
    @SmartModel final class Bird: Animal { var wings = 2 }

    @Test func subclasses() {
        let bird: Animal? = Bird.deserialize(from: #"{"name":"Tern","wings":"2"}"#)
        let text = bird?.toJSONString()  // {"name":"Tern","wings":2}
        #expect(text == #"{"name":"Tern","wings":2}"#)
    }
}
