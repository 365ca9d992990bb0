/// Server-sent events, as the HTML standard reads them, except that an event whose data is whole needs no blank line after
/// it, and that text which is no field at all is taken for an error.
struct EventFramer: Framer {
    /// The fields that say something about an event. An id is empty if it clears the last one.
    private struct Labels {
        var name: String?
        var id: String?
    }

    /// The `data` fields of the open event, joined by line feeds.
    private struct Payload {
        var bytes: [UInt8] = []
        let line: Int
        private var scanner: BracketWalk = BracketWalk(allowsJSON5: false)
        private var scanned: Int = 0
        private var hasBegun: Bool = false

        init(line: Int) { self.line = line }

        /// Whether the bytes so far are one value, to which further data cannot belong.
        mutating func isWhole() -> Bool {
            if !hasBegun {
                scanned = bytes[scanned...].firstIndex { !$0.isWhiteSpace } ?? bytes.count
                guard scanned < bytes.count else { return false }
                // What starts so is no value, and the scanner is not made for it.
                if [.comma, .colon, .closeBrace, .closeBracket].contains(bytes[scanned]) { return true }
                hasBegun = true
            }
            let outcome: BracketWalk.Outcome = bytes.withUnsafeBufferPointer { scanner.scanWhole($0, from: &scanned) }
            return outcome == .ended || scanner.mayEndWithStream
        }
    }

    private var lines: LineScanner = LineScanner()
    private var payload: Payload?
    private var labels: Labels = Labels()
    /// Those that follow the data. They belong to the next event if its data comes before a blank line does.
    private var later: Labels = Labels()
    private var lastID: String?

    mutating func next(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        while let first = cursor.text.first {
            if first.isLineEnd {
                let isBlankLine: Bool = first == .carriageReturn || !cursor.position.followsCarriageReturn
                cursor.consumeLineEnd()
                if isBlankLine, let frame = try endBlock(.seen, at: cursor) { return frame }
                continue
            }
            guard let length = lines.length(at: cursor) else { return nil }
            let (line, isEnded): (Bytes, Bool) = (Bytes(rebasing: cursor.text[..<length]), length < cursor.text.count)
            let name: Slice<Bytes> = line.prefix { $0 != .colon }
            let rest: Slice<Bytes> = line.dropFirst(name.count + 1)
            let value: Bytes = Bytes(rebasing: rest.dropFirst(rest.first == .space ? 1 : 0))
            let field: Field = Field(name, hasColon: name.count < length, isEnded: isEnded)
            // The line is left for the next call, since the event before it comes first.
            if field.endsWholeEvent, payload?.isWhole() == true, let frame = endEvent(.seen) { return frame }
            var frame: Frame?
            switch field {
            case .foreign: return .foreignText(otherwise: nil)
            case .error: throw .server(saying: SmartValue(body: value), line: cursor.line)
            case .cut: throw .cutOff(inside: "an event", line: cursor.line)
            case .data: try add(value, isEnded: isEnded, at: cursor)
            case .event: if payload == nil { labels.name = text(of: value) } else { later.name = text(of: value) }
            case .id where !value.contains(0):
                if payload == nil { labels.id = text(of: value) } else { later.id = text(of: value) }
            case .retry where value.allSatisfy(\.isDigit):
                frame = Double(text(of: value)).map { .retry(milliseconds: $0) }
            case .unknown: frame = .stray(line: cursor.line)
            case .comment, .id, .retry: break
            }
            cursor.consumeInLine(length)
            if isEnded { cursor.consumeLineEnd() }
            if let frame { return frame }
        }
        guard cursor.isLast, payload != nil || labels.name != nil else { return nil }
        let line: Int = payload?.line ?? cursor.line
        // A second name is that of an event whose data has not come.
        let isCut: Bool = labels.name != nil && later.name != nil
        let frame: Frame? = isCut ? endEvent(.streamInRecord) : try endBlock(.streamInRecord, at: cursor)
        if case .eventID = frame ?? .eventID(nil) { throw .cutOff(inside: "an event", line: line) }
        return frame
    }

    private func text(of value: Bytes) -> String { String(decoding: value, as: UTF8.self) }

    private mutating func add(_ value: Bytes, isEnded: Bool, at cursor: Cursor) throws(SmartStreamError) {
        // Only a line end shows that a number has all its digits.
        if !isEnded, payload == nil, value.isStartOfScalar, value.first?.isDigit == true || value.first == .minus {
            throw .cutOff(inside: "an event", line: cursor.line)
        }
        if payload == nil { payload = Payload(line: cursor.line) } else { payload?.bytes.append(.lineFeed) }
        guard value.count <= cursor.limit - (payload?.bytes.count ?? 0) else {
            throw .tooLarge(limit: cursor.limit, line: payload?.line ?? cursor.line)
        }
        payload?.bytes.append(contentsOf: value)
        takeLaterLabels()
    }

    private mutating func takeLaterLabels() {
        (labels, later) = (Labels(name: later.name ?? labels.name, id: later.id ?? labels.id), Labels())
    }

    private mutating func endBlock(_ ending: RawRecord.Ending, at cursor: Cursor) throws(SmartStreamError) -> Frame? {
        takeLaterLabels()
        if labels.name == "error", payload?.bytes.allSatisfy(\.isWhiteSpace) ?? true {
            throw .server(saying: "", line: cursor.line)
        }
        return endEvent(ending)
    }

    /// An event with no data, or only blank data, is no record. Servers send such to keep the connection open.
    private mutating func endEvent(_ ending: RawRecord.Ending) -> Frame? {
        defer { (payload, labels, later) = (nil, later, Labels()) }
        if let id = labels.id { lastID = id.isEmpty ? nil : id }
        guard let payload, let start = payload.bytes.firstIndex(where: { !$0.isWhiteSpace }),
            let end = payload.bytes.lastIndex(where: { !$0.isWhiteSpace })
        else { return labels.id == nil ? nil : .eventID(lastID) }
        if payload.bytes[start...end].elementsEqual("[DONE]".utf8), labels.name != "error" { return .done }
        let event: SmartServerEvent = SmartServerEvent(
            name: labels.name.flatMap { $0.isEmpty ? nil : $0 } ?? "message", id: lastID)
        return .record(RawRecord(content: .copied(payload.bytes), line: payload.line, ending: ending, event: event))
    }
}

/// What a line of an event stream is.
private enum Field {
    case data, event, id, retry, comment
    /// A field that the standard does not know, and says to ignore.
    case unknown
    /// Some servers tell of their failure in a field of this name.
    case error
    /// It is not even laid out as a field.
    case foreign
    /// The stream has ended inside it.
    case cut

    private static let known: [(name: String, field: Field)] = [
        ("data", .data), ("event", .event), ("id", .id), ("retry", .retry), ("error", .error), ("Error", .error),
    ]

    init(_ name: Slice<Bytes>, hasColon: Bool, isEnded: Bool) {
        let field: Field? = Self.known.first { $0.name.utf8.elementsEqual(name) }?.field
        if name.allSatisfy(\.isBlank) {
            self = .comment
        } else if !isEnded,
            hasColon
                ? field != nil && field != .data && field != .error
                : Self.known.contains(where: { $0.name.utf8.starts(with: name) })
        {
            self = .cut
        } else {
            let isName: Bool =
                hasColon
                && name.allSatisfy { $0.isDigit || $0.placeInAlphabet < 26 || $0 == .minus || $0 == .underscore }
            self = field ?? (isName ? .unknown : .foreign)
        }
    }

    var endsWholeEvent: Bool { self == .data || self == .error || self == .foreign || self == .cut }
}
