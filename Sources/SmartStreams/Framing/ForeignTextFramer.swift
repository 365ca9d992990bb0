/// Gathers what a server has sent outside the framing, such as a bare object or a proxy's page, and ends the stream with it.
struct ForeignTextFramer: Framer {
    static let longest: Int = 1 << 20

    private let otherwise: SmartStreamError?
    private var scanner: BracketWalk = BracketWalk(allowsJSON5: false)
    private var scanned: Int = 0

    init(otherwise: SmartStreamError?) { self.otherwise = otherwise }

    mutating func next(_ cursor: inout Cursor) throws(SmartStreamError) -> Frame? {
        var text: Bytes = Bytes(rebasing: cursor.text.prefix(Self.longest))
        // JSON shows its own end, so the connection need not close first.
        let isJSON: Bool = text.first == .openBrace || text.first == .openBracket
        let outcome: BracketWalk.Outcome = isJSON ? scanner.scanWhole(text, from: &scanned) : .needsMore
        if outcome == .ended { text = Bytes(rebasing: text[..<scanned]) }
        guard outcome == .ended || cursor.isLast || cursor.isFull || text.count == Self.longest else { return nil }
        let body: SmartValue = SmartValue(body: text)
        if let otherwise, !body.hasError { throw otherwise }
        throw .server(saying: body, line: cursor.line)
    }
}
