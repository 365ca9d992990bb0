import Foundation
import SmartCodable
import Testing

struct SmartDateFormTests {
    struct Event: SmartCodableX { @SmartDate var at: Date? }

    private func written(_ value: String) throws -> String {
        let event = try #require(Event.deserialize(from: #"{"at":\#(value)}"#))
        let json = try #require(event.toJSONString())
        let (first, second) = (try #require(event.at), try #require(Event.deserialize(from: json)?.at))
        #expect(abs(first.timeIntervalSince(second)) < 0.0011)
        return json.dropFirst(6).dropLast().replacingOccurrences(of: #"\/"#, with: "/")
    }

    @Test(arguments: [
        "1995", "2024-03", "20240301", "20240301080000", "20231114T221320Z", "20231114T231320+0100",
        "Tue, 14 Nov 2023 22:13:20 GMT", "Tue, 14 Nov 2023 23:13:20 +0100", "Tue Nov 14 22:13:20 +0000 2023",
        "Nov 14, 2023, 10:13:20 PM", "11/14/2023 10:13:20 PM", "2024-03-01+01:00", "0001-01-01T00:00:00Z",
    ])
    func textIsWrittenAsItWasRead(text: String) throws { #expect(try written("\"\(text)\"") == "\"\(text)\"") }

    @Test(
        arguments: [
            "631152000000": "631152000000", "1700000000000000": "1700000000", "253402300799999.9": "253402300799999",
            #""/Date(1700000000250+0100)/""#: #""2023-11-14T22:13:20.250Z""#,
            #""2023-11-14T23:13:20+01:00[Europe/Paris]""#: #""2023-11-14T22:13:20Z""#,
            #""9999-12-31T23:59:59.9999999Z""#: #""9999-12-31T23:59:59.999969Z""#,
            #""9999-12-31T23:59:59.9999999""#: #""9999-12-31T23:59:59.999""#,
            #""2024-03-01 08:00+15:00""#: #""2024-02-29T17:00:00Z""#,
            #""0001-01-01T00:00:00+01:00""#: #""0000-12-31T23:00:00Z""#,
        ] as [String: String])
    func otherFormsReadBack(value: String, expected: String) throws { #expect(try written(value) == expected) }
}
