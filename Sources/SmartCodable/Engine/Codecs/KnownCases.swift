/// The cases of an enum that its own code has been seen to read from their raw values, or to write as those. That code
/// need not run for them again, which would take ten times as long. A case is known by the one byte that it is.
struct KnownCases: ~Copyable {
    private var texts: NameTable = NameTable()
    private var numbers: RawBuffer<UInt8> = RawBuffer()
    /// Whether the raw values are strings or numbers.
    private var kind: Entry.Kind = .null
    private var written: RawBuffer<UInt8> = RawBuffer()
    /// By case, where `written` has its JSON; empty until that is known.
    private var spans: RawBuffer<(start: Int, count: Int)> = RawBuffer()

    @inline(__always)
    func number(of text: Bytes, _ kind: Entry.Kind) -> UInt8? {
        kind == self.kind ? texts.find(text, likely: -1).map { numbers[unchecked: $0] } : nil
    }

    mutating func add(_ text: Bytes, _ kind: Entry.Kind, for number: UInt8) {
        self.kind = kind
        if texts.number(for: text) == numbers.count { numbers.append(number) }
    }

    /// False, having written nothing, if the case is not known yet.
    @inline(__always)
    func write(_ number: UInt8, to output: Output) -> Bool {
        guard Int(number) < spans.count, spans[unchecked: Int(number)].count > 0 else { return false }
        let span: (start: Int, count: Int) = spans[unchecked: Int(number)]
        output.context.stream.claim(output.node)
        output.context.stream.writer.output.append(
            contentsOf: Bytes(start: written.base + span.start, count: span.count))
        return true
    }

    mutating func add(written json: Bytes, for number: UInt8) {
        while spans.count <= Int(number) { spans.append((0, 0)) }
        spans[unchecked: Int(number)] = (written.count, json.count)
        written.append(contentsOf: json)
    }
}
