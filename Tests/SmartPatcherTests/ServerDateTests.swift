import Foundation
import SmartPatcher
import Testing

/// The forms in which servers send dates. The policy's zone is Tokyo's, where 1,700,000,000 is 15 November, 07:13:20.
struct ServerDateTests {
    private static let instant = Date(timeIntervalSince1970: 1_700_000_000)

    private func policy(_ zone: String = "Asia/Tokyo") -> SmartPatchPolicy {
        var policy = SmartPatchPolicy()
        policy.timeZone = TimeZone(identifier: zone)
        return policy
    }

    private func read(_ text: String, in zone: String = "Asia/Tokyo") -> SmartConversion<Date> {
        Date.conversion(from: .string(text), policy: policy(zone))
    }

    private func at(_ seconds: Double) -> Date { Date(timeIntervalSince1970: seconds) }

    @Test(arguments: [
        // ISO 8601
        "20231114T221320Z", "20231114T231320+01", "2023-11-14T22:13:20,0Z", "2023-11-14T17:13:20\u{2212}05:00",
        "+002023-11-14T22:13:20Z", "2023-11-14T221320Z", "20231115T071320", "20231115071320", "20231114221320Z",
        // .NET
        "/Date(1700000000000)/", "/Date(1700000000000+0100)/", #"\/Date(1700000000000-0800)\/"#,
        "2023-11-15T07:13:20.0000000", "11/15/2023 7:13:20 AM", "11/14/2023 11:13:20 PM +01:00",
        // Java
        "2023-11-14T23:13:20+01:00[Europe/Paris]", "2023-11-14T22:13:20Z[UTC]", "2023-11-14T23:13:20[Europe/Paris]",
        "2023-11-14T22:13:20Z[Europe/Paris][u-ca=hebrew]", "Tue Nov 14 22:13:20 UTC 2023",
        "Tue Nov 14 23:13:20 CET 2023", "Wed Nov 15 06:13:20 GMT+08:00 2023", "Nov 15, 2023 7:13:20 AM",
        "Nov 15, 2023, 7:13:20\u{202F}AM",
        // Go, Ruby, Postgres, PHP
        "2023-11-14 22:13:20 +0000 UTC", "2023-11-15 06:13:20 +0800 CST m=+0.000012", "2023-11-15 01:13:20 +0300 +03",
        "2023-11-14 22:13:20 UTC", "2023/11/14 22:13:20 +0000", "2023-11-14 22:13:20+00", "2023-11-14 17:13:20 EST",
        "2023-11-14 22:22:41+00:09:21", "2023-11-14 17:13:20 America/New_York", "Tue Nov 14 17:13:20 2023 EST",
        // HTTP, mail, C, Twitter, JavaScript
        "Tue, 14 Nov 2023 22:13:20 GMT", "Tuesday, 14-Nov-23 22:13:20 GMT", "Tue, 14-Nov-2023 22:13:20 UT",
        "14 Nov 2023 23:13:20 +0100 (CET)", "Tue, 14 Nov 2023 16:13:20 CST", "Wed Nov 15 07:13:20 2023",
        "Tue Nov 14 22:13:20 +0000 2023", "Tue Nov 14 2023 23:13:20 GMT+0100 (Central European Standard Time)",
        "November 14, 2023 at 11:13:20 PM UTC+1",
    ])
    func oneInstant(text: String) { #expect(read(text) == .exact(Self.instant)) }

    @Test(
        arguments: [
            "1995": "1995-01-01", "20240301": "2024-03-01", "2024-03": "2024-03-01", "Mar 1, 2024": "2024-03-01",
            "2024-03-01T08": "2024-03-01 08:00", "2024-03-01T08.5": "2024-03-01 08:30",
            "20240301T0830,25": "2024-03-01 08:30:15", "2024-03-01+01:00": "2024-03-01T00:00+01",
            "2024-03-01Z": "2024-03-01T00:00Z", "3/13/2024 12:05 AM": "2024-03-13 00:05",
            "3/13/2024 12:05 PM": "2024-03-13 12:05", "Sunday, 06-Nov-94 08:49:37 GMT": "1994-11-06T08:49:37Z",
            "Sun Nov  6 08:49:37 1994": "1994-11-06 08:49:37", "/Date(-1500)/": "1969-12-31T23:59:58.5Z",
            "2023-07-14 09:05[CET]": "2023-07-14T07:05Z", "0000-12-31T23:00:00Z": "0001-01-01T00:00+01",
        ] as [String: String])
    func sameAsPlainText(text: String, plain: String) throws {
        #expect(try read(text) == .exact(#require(read(plain).value)))
        #expect(text.withBytes(DateText.init) == nil)
    }

    @Test(arguments: [
        "0000", "20241301", "00001231", "2024-13", "2024-3", "2024/03", "2024-061", "2024-W09-5", "0000-00-00 00:00:00",
        "-0001-11-30 00:00:00", "10000-01-02", "2024-03-01 08", "2024-03-01-08", "2024-03-01 08:30.5", "infinity",
        "0044-03-15 12:00:00+00 BC", "2024-03-01T08:00+01:00 junk", "2024-03-01 08:00 XYZ", "2024-03-01 08:00[GST]",
        "2024-03-01 08:00 Europe/Nowhere", "2024-03-01T08:00Z[", "2023-07-14 09:05 CET", "3/13/2024 13:05 PM",
        "Fri, 30 Feb 2024 08:00:00 GMT", "Fri Mar 01 08:00:00 UTC 2024 UTC", "Fri Mar 01",
        "2024-03-01 08:00 GMT+/", "2024-03-01 08:00 GMT+1/x", "2024-03-01 08:00[GMT-/a]", "/Date()/", "/Date(1+1)/",
        "/Date(1)/x", "/Date(99999999999999999999)/",
    ])
    func refused(text: String) { #expect(read(text) == .unusable) }

    @Test(arguments: [
        "Tue Nov 14 16:13:20 CST 2023", "2023-11-15 03:43:20 IST", "2023-11-15 03:43:20[IST]",
        "Mon, 14 Nov 2023 22:13:20 GMT", "2023-11-14T22:13:20+00:00[Europe/Paris]",
    ])
    func aSecondReadingMakesAGuess(text: String) { #expect(read(text) == .guessed(Self.instant)) }

    @Test func thePolicysZoneChoosesAMeaning() {
        #expect(read("Wed Nov 15 06:13:20 CST 2023", in: "Asia/Shanghai") == .exact(Self.instant))
        #expect(read("2023-11-14 17:13:20", in: "America/New_York") == .exact(Self.instant))
    }

    @Test func aCountIsInTheLargestUnitThatFits() throws {
        let last = at((253_402_300_800 as Double).nextDown)
        try check(
            Date.self,
            [
                "631152000000": .exact(at(631_152_000)), "-631152000000": .exact(at(-631_152_000)),
                "1700000000000000": .exact(Self.instant), "1700000000000000000": .exact(Self.instant),
                "-62135769600": .exact(.distantPast), "64092211200": .exact(.distantFuture),
                "253402300799": .exact(at(253_402_300_799)), "253402300800": .exact(at(253_402_300.8)),
                "253402300799999999": .exact(last), "1e21": .outOfRange, "1995": .exact(at(1995)),
                "-5364662400": .exact(at(-5_364_662_400)), "-5364662401": .outOfRange,
                "7289654399": .exact(at(7_289_654_399)), #""7289654400""#: .outOfRange,
                #""17001301000000""#: .outOfRange, #""1701010112""#: .converted(at(1_701_010_112)),
                #""1701010112000""#: .converted(at(1_701_010_112)),
            ])
    }

    @Test func objectsAndArrays() throws {
        let (whole, half) = (SmartConversion.converted(Self.instant), SmartConversion.converted(Self.instant + 0.5))
        try check(
            Date.self, policy: policy(),
            [
                #"{"_seconds":1700000000,"_nanoseconds":0}"#: whole, #"{"seconds":"1700000000"}"#: whole,
                #"{"nanos":500000000,"seconds":1700000000}"#: half, #"{"epochSecond":1700000000,"nano":0}"#: whole,
                #"{"type":"firestore/timestamp/1.0","seconds":1700000000,"nanoseconds":500000000}"#: half,
                #"{"date":"2023-11-14 23:13:20.500000","timezone_type":3,"timezone":"Europe/Paris"}"#: half,
                #"{"date":"2023-11-14 22:13:20.000000","timezone_type":3,"timezone":"UTC"}"#: whole,
                #"{"date":"2023-11-14 23:13:20.000000","timezone_type":1,"timezone":"+01:00"}"#: whole,
                #"{"date":"2023-11-14 22:13:20.000000","timezone_type":2,"timezone":"Z"}"#: whole,
                #"{"date":"2023-11-14 16:13:20","timezone_type":2,"timezone":"CST"}"#: .guessed(Self.instant),
                #"{"date":"-0001-11-30 00:00:00.000000","timezone_type":3,"timezone":"UTC"}"#: .unusable,
                #"{"hours":8,"seconds":20}"#: .unusable, #"{"seconds":1,"nanos":1000000000}"#: .unusable,
                #"{"seconds":1700000000000}"#: .outOfRange, #"{"nanos":1}"#: .unusable, "{}": .unusable,
                "[2023,11,15,7,13,20]": whole, "[2023,11,15,7,13,20,500000000]": half,
                "[2023,11,15,7,13]": .converted(Self.instant - 20), "[1970,1,2]": .converted(at(54000)),
                "[2023,11,15,7,13,20,1]": .guessed(Self.instant), "[10,11,12]": .unusable, "[2023,2,30]": .unusable,
                "[2023,11,15,7]": .unusable, #"[2023,11,"15"]"#: .unusable, "[]": .unusable,
            ])
    }

    @Test(
        arguments: [
            "9999-12-31T23:59:59.9999999Z": "9999-12-31T23:59:59.999969Z",
            "9999-12-31T23:59:59-05:00": "10000-01-01T04:59:59Z", "0001-01-01T00:00:00+01:00": "0000-12-31T23:00:00Z",
            "1500-03-01T00:00:00.25Z": "1500-03-01T00:00:00.250Z",
        ] as [String: String])
    func theEndsOfTimeReadBack(text: String, written: String) throws {
        let date = try #require(read(text).value)
        #expect(date.iso8601(keepingFraction: true) == written && read(written) == .exact(date))
    }

    @Test func aDateBeforeTheYear0IsNotWrittenAsOneInIt() throws {
        let date = try #require(read("0000-01-01T00:00:00+08:00").value)
        #expect(date.iso8601(keepingFraction: true) == "-0001-12-31T16:00:00Z")
    }
}
