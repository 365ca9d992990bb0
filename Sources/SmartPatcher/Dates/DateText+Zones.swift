import Foundation

/// The zone after a time. The day and the time are read first, since the offset of a named zone depends on them.
extension DateText {
    /// Reads `Z`, an offset or a name, and what may follow it.
    @inline(__always)
    mutating func readZone(_ cursor: inout TextCursor, localZone: TimeZone?) -> Bool {
        _ = cursor.take(" ")
        offset = 0
        let start: Int = cursor.position
        if cursor.take("Z") || cursor.take("z"), cursor.isAtEnd { return true }
        cursor.position = start
        return readOffsetOrName(&cursor, localZone: localZone)
    }

    private mutating func readOffsetOrName(_ cursor: inout TextCursor, localZone: TimeZone?) -> Bool {
        let start: Int = cursor.position
        namesZone = cursor.take(word: "GMT") || cursor.take(word: "UTC")
        if namesZone, cursor.isAtEnd { return true }
        if readOffset(&cursor) { return cursor.isAtEnd || readRemarks(&cursor, afterOffset: true) }

        (cursor.position, isPlain) = (start, false)
        let isIdentifier: Bool = cursor.take("[")
        guard resolveZone(named: cursor.takeZoneName(), isIdentifier: isIdentifier, localZone: localZone),
            !isIdentifier || cursor.take("]")
        else { return false }
        return readRemarks(&cursor, afterOffset: false)
    }

    /// Reads `+01`, `+0100` or `+01:00`; also `+00:09:21`, as zones were before standard time, and the `+1` of `GMT+1`.
    mutating func readOffset(_ cursor: inout TextCursor) -> Bool {
        var isWest: Bool = cursor.take("-")
        if !isWest, !cursor.take("+") {
            guard cursor.take(word: "\u{2212}") else { return false }
            (isWest, isPlain) = (true, false)
        }
        let start: Int = cursor.position
        guard let hours = cursor.number(namesZone ? 1 : 2, 2), hours < 24 else { return false }
        if cursor.position == start + 1 { isPlain = false }
        var seconds: Int = hours * 3600
        let hasColons: Bool = cursor.take(":")
        if hasColons || cursor.isAtDigit {
            guard let minutes = cursor.number(2, 2), minutes < 60 else { return false }
            seconds += minutes * 60
            if hasColons ? cursor.take(":") : cursor.isAtDigit {
                guard let rest = cursor.number(2, 2), rest < 60 else { return false }
                (seconds, isPlain) = (seconds + rest, false)
            }
        }
        offset = isWest ? -seconds : seconds
        return true
    }

    /// Sets the offset from an abbreviation, or from a name in the time zone database such as `Europe/Paris`.
    ///
    /// `isIdentifier` says that the name can only be the database's, as one in brackets is.
    private mutating func resolveZone(named name: String, isIdentifier: Bool, localZone: TimeZone?) -> Bool {
        guard let abbreviation = ZoneAbbreviation.known[isIdentifier ? name : name.uppercased()],
            !isIdentifier || abbreviation.region == nil
        else {
            // Foundation takes abbreviations for identifiers too, and silently picks one of their meanings.
            let identifier: String = ZoneAbbreviation.known[name]?.region ?? name
            guard identifier.contains("/") || (isIdentifier && identifier.contains(where: \.isLowercase)),
                let zone = TimeZone(databaseName: identifier)
            else { return false }
            offset = offset(in: zone)
            return true
        }
        let usual: Int = abbreviation.offsets[0]
        offset = usual
        if abbreviation.offsets.count > 1, !(layout == .header && abbreviation.isFixedInHeaders) {
            let local: Int = offset(in: localZone ?? NSTimeZone.default)
            if abbreviation.offsets.contains(local) {
                offset = local
            } else {
                doubt = abbreviation.offsets.map { String(format: "UTC%+g", Double($0) / 3600) }.joined(
                    separator: " or ")
            }
        }
        // In summer, `CET` may mean the winter's offset or the region's clocks, and neither reading is the usual one.
        return abbreviation.region.flatMap(TimeZone.init(identifier:)).map { offset(in: $0) <= usual } ?? true
    }

    /// Passes over what follows a zone and leaves the instant as it is: `[Europe/Paris]` from Java, `CET m=+0.5` from
    /// Go, and `(CET)` from mail and JavaScript.
    private mutating func readRemarks(_ cursor: inout TextCursor, afterOffset: Bool) -> Bool {
        isPlain = false
        while cursor.take("[") {
            _ = cursor.take("!")
            let name: String = cursor.takeZoneName()
            guard !name.isEmpty, !cursor.take("=") || !cursor.takeZoneName().isEmpty, cursor.take("]") else {
                return false
            }
            if afterOffset { compareOffset(withZoneNamed: name) }
        }
        if cursor.take(word: " (") {
            return !cursor.take { $0 != UInt8(ascii: ")") }.isEmpty && cursor.take(")")
        }
        guard afterOffset, cursor.take(" ") else { return true }
        let name: String = cursor.takeZoneName()
        // Go repeats the offset where a zone has no abbreviation. The era `BCE` looks like one, but changes the date.
        let isOffset: Bool = name.first?.isNumber == false && Int(name) != nil
        let isAbbreviation: Bool = (3...5).contains(name.count) && name.allSatisfy(\.isUppercase) && name != "BCE"
        guard isOffset || isAbbreviation || compareOffset(withZoneNamed: name) else { return false }
        return !cursor.take(word: " m=") || !cursor.take { $0.isDigit || "+-.".utf8.contains($0) }.isEmpty
    }

    /// Notes a second reading if the zone contradicts the offset, which is the one taken. False if there is no such zone.
    @discardableResult
    private mutating func compareOffset(withZoneNamed name: String) -> Bool {
        guard name.contains("/"), let zone = TimeZone(databaseName: name) else { return false }
        if zone.secondsFromGMT(for: date) != offset {
            doubt = "the offset that it gives, or that of the zone that it names"
        }
        return true
    }
}

extension TimeZone {
    /// The zone with a name such as `Europe/Paris` or `Japan`, which starts with a word.
    ///
    /// Foundation tries to read an offset from a name such as `GMT+1/x`, and traps on some of them.
    fileprivate init?(databaseName name: String) {
        guard name.utf8.prefix(while: { $0 != UInt8(ascii: "/") }).allSatisfy(\.isLetter) else { return nil }
        self.init(identifier: name)
    }
}

extension TextCursor {
    /// The characters that names in the time zone database have. With no dots, a name is never a path out of it.
    fileprivate mutating func takeZoneName() -> String {
        take { $0.isLetter || $0.isDigit || "/_+-:".utf8.contains($0) }
    }
}
