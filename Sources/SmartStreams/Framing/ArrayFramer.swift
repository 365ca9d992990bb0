/// The elements of the array at a path.
///
/// It walks the containers on the path token by token. Any other member is passed over by a `BracketWalk` and
/// consumed as it comes, so its size does not matter. After the array the walk goes on to the end of the document,
/// so that a download which was cut off there is still noticed.
struct ArrayFramer: Framer {
    private enum Expectation {
        /// A member or an element, or the closer of the container.
        case first, afterComma
        case colon, value, comma
        case end
    }

    /// An open container on the path. The innermost may be the array itself.
    private struct Level {
        let isObject: Bool
        var elementCount: Int = 0
        /// Whether the latest key is the path's.
        var isKeyOnPath: Bool = false

        var closer: UInt8 { isObject ? .closeBrace : .closeBracket }
    }

    private let path: SmartPath
    private let steps: [String]
    private let allowsJSON5: Bool
    private var levels: [Level] = []
    private var expectation: Expectation = .value
    private var hasFoundArray: Bool = false
    private var values: RecordScanner
    /// Set while a value off the path is being passed over.
    private var skipped: BracketWalk?
    /// The root's member `error`, as an object that lacks its closing brace, and whether that is the value being passed over.
    private var errorMember: (text: [UInt8], isOpen: Bool) = ([], false)
    /// Set once a record has been seen to be cut at the end of its line. From then on each line is taken by itself.
    private var lines: LineScanner?

    init(path: SmartPath, allowsJSON5: Bool) {
        (self.path, self.allowsJSON5, values) = (path, allowsJSON5, RecordScanner(allowsJSON5: allowsJSON5))
        steps = path.components.map {
            switch $0 {
            case .key(let key): key
            case .index(let index): String(index)
            }
        }
    }

    private enum Progress {
        case advanced, needsMore
        case found(Frame)

        init(_ frame: Frame?) { self = frame.map { .found($0) } ?? .needsMore }
    }

    mutating func next(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        while true {
            switch try skipped == nil ? step(&cursor) : skipValue(&cursor) {
            case .advanced: continue
            case .found(let frame): return frame
            case .needsMore:
                guard cursor.isLast, expectation != .end else { return nil }
                if levels.isEmpty { throw noArray("the stream is empty", at: cursor) }
                throw .cutOff(inside: isInArray ? "the array" : "the document around the array", line: cursor.line)
            }
        }
    }

    private var isInArray: Bool { levels.count > steps.count }

    private mutating func step(_ cursor: inout Cursor) throws(SmartStreamError) -> Progress {
        guard let byte = cursor.skipWhiteSpace(), let isComment = cursor.isAtComment else { return .needsMore }
        if isComment { return Progress(try values.takeComment(&cursor)) }
        switch expectation {
        case .end: throw unexpected(byte, "the end of the stream after the document", at: cursor)
        case .value: return try startValue(byte, &cursor)
        case .colon:
            guard byte == .colon else { throw unexpected(byte, "':' after the key", at: cursor) }
            expectation = .value
        case .first, .afterComma, .comma:
            let level: Level = levels[levels.count - 1]
            if byte == level.closer { return try close(&cursor) }
            if expectation != .comma { return try level.isObject ? readKey(byte, &cursor) : startValue(byte, &cursor) }
            guard byte == .comma else {
                throw unexpected(byte, level.isObject ? "',' or '}'" : "',' or ']'", at: cursor)
            }
            expectation = .afterComma
        }
        cursor.consumeInLine(1)
        return .advanced
    }

    private mutating func close(_ cursor: inout Cursor) throws(SmartStreamError) -> Progress {
        guard hasFoundArray else { throw noArray("there is no \(steps[levels.count - 1].quoted)", at: cursor) }

        let hasTrailingComma: Bool = expectation == .afterComma
        levels.removeLast()
        expectation = levels.isEmpty ? .end : .comma
        cursor.consumeInLine(1)
        return hasTrailingComma ? .found(.repair(.trailingComma, line: cursor.line)) : .advanced
    }

    private mutating func readKey(_ first: UInt8, _ cursor: inout Cursor) throws(SmartStreamError) -> Progress {
        guard first == .quote || (allowsJSON5 && !first.endsWord) else { throw unexpected(first, "a key", at: cursor) }
        guard case .whole(let length)? = try values.extent(at: cursor) else { return .needsMore }
        // The parser reads the key as part of an object, which is the only place where JSON5 allows a bare one.
        let member: [UInt8] = [UInt8.openBrace] + Array(cursor.text[..<length]) + Array(":0}".utf8)
        let object: SmartValue? = try? member.withUnsafeBufferPointer {
            try SmartValue(parsing: $0, syntax: allowsJSON5 ? [.repairs, .json5] : .repairs)
        }
        guard case .object(let members)? = object else {
            throw SmartStreamError(.malformed, "a key is not a valid string", line: cursor.line)
        }
        levels[levels.count - 1].isKeyOnPath = members[steps[levels.count - 1]] != nil
        if levels.count == 1, members["error"] != nil, steps[0] != "error", !hasFoundArray {
            errorMember = (Array(#"{"error":"#.utf8), true)
        }
        cursor.consume(length)
        expectation = .colon
        return .advanced
    }

    private mutating func startValue(_ first: UInt8, _ cursor: inout Cursor) throws(SmartStreamError) -> Progress {
        switch first {
        case .comma, .colon, .slash, .closeBrace, .closeBracket: throw unexpected(first, "a value", at: cursor)
        default: break
        }
        if first == UInt8(ascii: "<") {
            guard let isPage = cursor.isAtPage else { return .needsMore }
            if isPage { return .found(.foreignText(otherwise: nil)) }
        }
        if isInArray { return try readElement(first, &cursor) }
        let isOnPath: Bool = !hasFoundArray && isNextValueOnPath
        if !levels.isEmpty { levels[levels.count - 1].elementCount += 1 }
        guard isOnPath else {
            skipped = BracketWalk(allowsJSON5: allowsJSON5)
            return .advanced
        }
        hasFoundArray = levels.count == steps.count
        guard first == .openBracket || (first == .openBrace && !hasFoundArray) else {
            let error: SmartStreamError = noArray("found \(ArrayFramer.name(ofValueStartingWith: first))", at: cursor)
            guard levels.isEmpty, first == .openBrace else { throw error }
            return .found(.foreignText(otherwise: error))
        }
        levels.append(Level(isObject: first == .openBrace))
        expectation = .first
        cursor.consumeInLine(1)
        return .advanced
    }

    private var isNextValueOnPath: Bool {
        guard let level = levels.last else { return true }
        let step: String = steps[levels.count - 1]
        return level.isObject ? level.isKeyOnPath : step.utf8.allSatisfy(\.isDigit) && Int(step) == level.elementCount
    }

    private mutating func readElement(_ first: UInt8, _ cursor: inout Cursor) throws(SmartStreamError) -> Progress {
        switch try extentOfElement(at: cursor) {
        case nil: return .needsMore
        case .broken(let length):
            // Its comma is skipped with it.
            expectation = .first
            return .found(cursor.takeBroken(length))
        case .whole(let length):
            // A number that the stream ends in may have lost digits.
            let isWord: Bool = !first.endsWord && !(allowsJSON5 && first == .apostrophe)
            if isWord, length == cursor.text.count { throw .cutOff(inside: "a record", line: cursor.line) }
            expectation = .comma
            return .found(try cursor.takeRecord(length))
        }
    }

    /// A record that is cut inside a list takes the later ones for its elements. Since a whole record may be laid out just
    /// so, that shows only where the stream ends or the limit is reached.
    private mutating func extentOfElement(at cursor: Cursor) throws(SmartStreamError) -> RecordScanner.Extent? {
        if lines == nil {
            do {
                let extent: RecordScanner.Extent? = try values.extent(at: cursor)
                guard extent == nil, cursor.isFull, LayoutRecovery.hasRecordOnEachLine(at: cursor) else {
                    return extent
                }
            } catch {
                guard error.kind == .cutOff, LayoutRecovery.hasRecordOnEachLine(at: cursor) else { throw error }
            }
            (lines, values) = (LineScanner(), RecordScanner(allowsJSON5: allowsJSON5))
        }
        guard let length = lines?.length(at: cursor) else { return nil }
        var (scanner, end): (BracketWalk, Int) = (BracketWalk(allowsJSON5: allowsJSON5), 0)
        let outcome: BracketWalk.Outcome = scanner.scanWhole(Bytes(rebasing: cursor.text[..<length]), from: &end)
        if outcome == .ended || scanner.mayEndWithStream { return .whole(end) }
        guard length < cursor.text.count else { throw .cutOff(inside: "a record", line: cursor.line) }
        return .broken(length)
    }

    private mutating func skipValue(_ cursor: inout Cursor) throws(SmartStreamError) -> Progress {
        guard !cursor.text.isEmpty else { return .needsMore }
        var length: Int = 0
        let outcome: BracketWalk.Outcome? = skipped?.scan(cursor.text, from: &length)
        if errorMember.isOpen {
            errorMember.text += cursor.text[..<length].prefix(ForeignTextFramer.longest - errorMember.text.count)
        }
        cursor.consume(length)
        if outcome == .mismatched || outcome == .misplacedBrace {
            throw SmartStreamError(.malformed, "the text around the array is not valid JSON", line: cursor.line)
        }
        if outcome == .ended { (skipped, expectation, errorMember.isOpen) = (nil, .comma, false) }
        return .advanced
    }
}

extension ArrayFramer {
    private func noArray(_ cause: String, at cursor: Cursor) -> SmartStreamError {
        let body: SmartValue = (errorMember.text + [.closeBrace]).withUnsafeBufferPointer { SmartValue(body: $0) }
        if body.hasError { return .server(saying: body, line: cursor.line) }
        let place: String = steps.isEmpty ? "" : " at \(path)"
        return SmartStreamError(.noArray, "expected an array\(place), but \(cause)", line: cursor.line)
    }

    private func unexpected(_ byte: UInt8, _ expected: String, at cursor: Cursor) -> SmartStreamError {
        let found: String = Unicode.ASCII.isASCII(byte) ? "'\(Unicode.Scalar(byte))'" : "text that is not ASCII"
        return SmartStreamError(.malformed, "expected \(expected), found \(found)", line: cursor.line)
    }

    private static func name(ofValueStartingWith byte: UInt8) -> String {
        switch byte {
        case .openBrace: "an object; name the array inside it with .array(at:)"
        case .quote: "a string"
        case UInt8(ascii: "<"): "HTML or XML, perhaps an error page"
        default: "null, another scalar or text that is not JSON"
        }
    }
}
