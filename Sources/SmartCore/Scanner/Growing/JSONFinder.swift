/// Finds the JSON in prose or in a Markdown fence, in one pass over a text that may still be growing.
///
/// The scanner is tried at each opening bracket, and the search goes on where it stopped. Of the candidates, the first
/// of the highest `Rank` wins, but one that the caller can read beats one that it cannot. None lies in a model's reasoning
/// or in another language's fence. Broken JSON competes too, and nothing inside it does: a part must not pass for the whole.
struct JSONFinder {
    private enum Rank: Comparable {
        /// It may be prose, as `[1]` and `{}` may. Among these the longest wins.
        case doubtful
        case inSentence, startsLine, fenced
    }

    private struct Candidate {
        let value: GrowingValue
        let start: Int
        let place: Rank
        var isLabelledJSON: Bool = false
        /// It broke at a key that lacks its double quotes.
        var hasBareKey: Bool = false

        var hasContent: Bool { value.entriesSeen > 1 || hasBareKey || isLabelledJSON }
        var length: Int { value.scanner.bookmark.position - start }

        /// Whether it has a key, or values inside its elements.
        var hasStructure: Bool {
            if hasBareKey || isLabelledJSON { return true }
            guard value.entriesSeen > 1 else { return false }
            return value.scanner.entries[unchecked: 0].kind == .object || value.entriesSeen > value.finishedChildren + 2
        }

        var rank: Rank { hasStructure || (place == .fenced && value.fault == nil) ? place : .doubtful }

        func outranks(_ other: Candidate) -> Bool {
            guard rank == other.rank else { return rank > other.rank }
            if other.value.fault != nil { return value.fault == nil }
            return rank == .doubtful && value.fault == nil && length > other.length
        }
    }

    private enum Fence: Equatable {
        case outside, inside, otherLanguage
        /// In the word after the opening marks, which starts at this position.
        case label(Int)
        /// Only white space has followed a label that is empty or names JSON.
        case awaitingValue(isLabelled: Bool)
    }

    private static let fenceLength: Int = 3
    /// What the reasoning of a model starts and ends with, in small letters. A prompt may have had the start.
    private static let reasoningMarks: [(start: String, end: String)] =
        ["think", "thinking", "thought", "reasoning"].map { ("<\($0)>", "</\($0)>") }
        + [("[think]", "[/think]"), ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>")]

    private let syntax: Syntax
    private let recordsRepairs: Bool
    private let canRead: ((Document) -> Bool)?
    private var position: Int
    private var isInReasoning: Bool = false
    private var fence: Fence = .outside
    private var fenceMarks: Int = 0
    private var isAtLineStart: Bool = true
    private var current: Candidate?
    private var best: Candidate?
    /// The candidate whose rest is being passed over, and how many of its brackets are open.
    private var broken: (candidate: Candidate, depth: Int)?
    private var isWebPage: Bool?

    init(from start: Int, syntax: Syntax, recordsRepairs: Bool, canRead: ((Document) -> Bool)?) {
        (position, self.syntax, self.recordsRepairs, self.canRead) = (start, syntax, recordsRepairs, canRead)
    }

    /// Gives `parser` the index of the JSON in a whole text.
    static func parse(_ text: Bytes, into scanner: inout JSONScanner, canRead: ((Document) -> Bool)?) throws {
        var finder: JSONFinder = JSONFinder(
            from: text.hasByteOrderMark ? 3 : 0, syntax: scanner.syntax, recordsRepairs: scanner.recordsRepairs,
            canRead: canRead)
        finder.advance(in: text, isUrgent: true)
        if let fault = finder.fault { throw fault }
        guard let value = finder.value(in: text) else { throw JSONScanner.Fault(cause: .onlyProse, offset: text.count) }
        guard value.hasEnded else { throw value.fault ?? JSONScanner.Fault(cause: .cutOff, offset: text.count) }
        swap(&scanner, &value.scanner)
    }

    /// The best candidate so far. A lone bracket in a sentence is none.
    func value(in text: Bytes) -> GrowingValue? {
        guard let current, current.hasContent || current.place != .inSentence, isBest(current, in: text) else {
            return best?.value
        }
        return current.value
    }

    /// Why no further text can help.
    var fault: JSONScanner.Fault? { isWebPage == true ? JSONScanner.Fault(cause: .markup, offset: 0) : nil }

    private func isBest(_ candidate: Candidate, in text: Bytes) -> Bool {
        guard let best else { return true }
        guard let canRead, best.value.hasEnded, (candidate.rank == .doubtful) == (best.rank == .doubtful) else {
            return candidate.outranks(best)
        }
        func isReadable(_ value: GrowingValue) -> Bool {
            if value.isReadable == nil { value.isReadable = canRead(value.seal(levels: 0, in: text)) }
            return value.isReadable == true
        }
        // What is unfinished or broken may be the answer that follows an example.
        guard candidate.value.hasEnded else {
            return candidate.outranks(best)
                || (candidate.rank == best.rank && best.rank != .doubtful && !isReadable(best.value))
        }
        return candidate.outranks(best)
            ? isReadable(candidate.value) || !isReadable(best.value)
            : !isReadable(best.value) && isReadable(candidate.value)
    }

    mutating func advance(in text: Bytes, isUrgent: Bool) {
        while isWebPage != true, current != nil || position < text.count {
            guard let candidate = current else {
                step(in: text)
                continue
            }
            candidate.value.advance(in: text, expectsEnd: false, isUrgent: isUrgent)
            guard candidate.value.hasEnded || candidate.value.fault != nil else { return }
            let bookmark: JSONScanner.Bookmark = candidate.value.scanner.bookmark
            position = max(candidate.start + 1, candidate.value.fault?.offset ?? bookmark.position)
            (current, broken) = (nil, bookmark.depth > 0 ? (candidate, bookmark.depth) : nil)
            if candidate.value.hasEnded || candidate.hasContent, isBest(candidate, in: text) { best = candidate }
        }
    }

    /// Moves past one byte of prose, or starts a candidate there.
    private mutating func step(in text: Bytes) {
        let byte: UInt8 = text[position]
        if byte == UInt8(ascii: ">") || byte == .closeBracket { followReasoning(in: text) }
        if !isInReasoning { followFence(byte, in: text) }
        if case .awaitingValue(let isLabelled) = fence, byte > .space {
            fence = .inside
            if byte.opensContainer || (isLabelled && byte != .backtick) {
                return begin(.fenced, isLabelled: isLabelled, in: text)
            }
        }
        if !isInBrokenJSON(byte, in: text), byte.opensContainer, !isInReasoning, fence != .otherLanguage {
            return begin(isAtLineStart ? .startsLine : .inSentence, in: text)
        }
        isAtLineStart = byte == .lineFeed || byte == .carriageReturn || (isAtLineStart && byte <= .space)
        position += 1
    }

    private mutating func begin(_ place: Rank, isLabelled: Bool = false, in text: Bytes) {
        if isWebPage == nil {
            // The scripts and styles of an error page are full of brackets.
            let start: String = String(decoding: text[..<position].drop { $0 <= .space }.prefix(16), as: UTF8.self)
            isWebPage = ["<!doctype", "<html"].contains { start.lowercased().hasPrefix($0) }
        }
        let value: GrowingValue = GrowingValue(in: text, from: position, syntax: syntax, recordsRepairs: recordsRepairs)
        current = Candidate(value: value, start: position, place: place, isLabelledJSON: isLabelled)
        isAtLineStart = false
    }

    /// Looks at the mark that ends at the present byte. One that starts reasoning counts only at the start of a line.
    private mutating func followReasoning(in text: Bytes) {
        func start(of mark: String) -> Int? {
            let start: Int = position + 1 - mark.utf8.count
            return start >= 0 && text[start...position].elementsEqual(mark.utf8) { $0 | .space == $1 | .space }
                ? start : nil
        }
        for (first, last) in Self.reasoningMarks {
            if start(of: last) != nil {
                (best, broken, fence, isInReasoning) = (nil, nil, .outside, false)
            } else if let start = start(of: first), fence == .outside,
                [nil, .lineFeed, .carriageReturn].contains(text[..<start].last { $0 != .space })
            {
                isInReasoning = true
            }
        }
    }

    private mutating func followFence(_ byte: UInt8, in text: Bytes) {
        let isMark: Bool = byte == .backtick || byte == .tilde
        fenceMarks = isMark ? fenceMarks + 1 : 0
        if fenceMarks == Self.fenceLength {
            (fence, broken) = (fence == .outside ? .label(position + 1) : .outside, nil)
        } else if case .label(let start) = fence, !byte.isPartOfWord {
            let label: String = String(decoding: text[start..<position], as: UTF8.self).lowercased()
            let mayHoldJSON: Bool = label.isEmpty || label.hasPrefix("json")
            fence =
                fenceMarks > Self.fenceLength
                ? .label(position + 1)
                : mayHoldJSON
                    ? .awaitingValue(isLabelled: !label.isEmpty)
                    : ["text", "txt", "plaintext"].contains(label) ? .inside : .otherLanguage
        }
    }

    /// Follows the brackets of the last candidate, if that broke, and tells whether `byte` still belongs to it.
    private mutating func isInBrokenJSON(_ byte: UInt8, in text: Bytes) -> Bool {
        guard var (candidate, depth) = broken.take() else { return false }
        if !candidate.hasStructure, case .unexpected(_, .key)? = candidate.value.fault?.cause {
            // `{name}` is prose, and `{name:` is JSON that lacks its quotes.
            if byte == .colon {
                candidate.hasBareKey = true
                if isBest(candidate, in: text) { best = candidate }
            } else if !byte.isPartOfWord, byte.isASCII, byte != .apostrophe, byte != .underscore {
                return false
            }
        } else if !candidate.hasContent || (!candidate.hasStructure && byte == .lineFeed) {
            return false
        }
        depth += byte.opensContainer ? 1 : byte.closesContainer ? -1 : 0
        if depth > 0 { broken = (candidate, depth) }
        return true
    }
}

extension UInt8 {
    fileprivate static var backtick: UInt8 { UInt8(ascii: "`") }
    fileprivate static var tilde: UInt8 { UInt8(ascii: "~") }
}
