/// The parser's rare turns: text outside RFC 8259, which is either allowed by the `Syntax` or named in an error.
extension JSONScanner {
    @inline(never)
    mutating func allow(_ kind: TextRepair.Kind, at position: Int, node: Int) throws {
        if syntax.contains(.json5), kind != .controlCharacter, kind != .loneSurrogate { return }
        guard syntax.contains(.repairs) || (kind == .trailingComma && syntax.contains(.trailingCommas)) else {
            throw Fault(cause: .notStandard(kind), offset: position)
        }
        repairCount &+= 1
        guard recordsRepairs else { return }
        if let last = repairs.last, last.kind == kind, last.node == node {
            repairs[repairs.count - 1].count += 1
        } else {
            repairs.append(TextRepair(kind: kind, node: node))
        }
    }

    /// The position after the comment or JSON5 white space at `start`; `start` itself if there is none.
    @inline(never)
    mutating func skipFiller(at start: Int, in container: Int) throws -> Int {
        guard start < end else { return start }
        guard base[start] == .slash else {
            guard syntax.contains(.json5), let scalar = scalar(at: start) else { return start }
            return scalar.properties.isWhitespace || scalar == "\u{FEFF}" ? start + UTF8.width(scalar) : start
        }
        let isBlock: Bool = peek(start + 1) == .asterisk
        guard isBlock || peek(start + 1) == .slash else { return start }
        try allow(.comment, at: start, node: container)
        let text: Text = Text(base: base, end: end)
        let stop: Int? = isBlock ? text.endOfBlockComment(from: start + 2) : text.nextLineEnd(from: start + 2)
        var position: Int = start + 2
        while position < stop ?? end {
            position = base[position].isASCII ? position + 1 : try skipNonASCII(at: position)
        }
        guard let stop else { throw Fault(cause: .cutOff, offset: end) }
        return stop
    }

    @inline(never)
    mutating func scanJSON5Key(at start: Int) throws -> Int {
        guard syntax.contains(.json5) else { throw unexpected(at: start, .key) }
        if peek(start) == .apostrophe { return try scanString(at: start + 1, from: start + 1, quote: .apostrophe) }
        var position: Int = start
        var flags: Entry.Flags = []
        while let scalar = scalar(at: position) {
            if let (value, length) = Escapes.unicode(in: text, at: position), !Escapes.isSurrogate(value) {
                flags.insert(.escaped)
                position += length
                continue
            }
            let isLetter: Bool = position == start ? scalar.properties.isIDStart : scalar.properties.isIDContinue
            guard isLetter || scalar == "_" || scalar == "$" else { break }
            if !scalar.isASCII { flags.insert(.nonASCII) }
            position += UTF8.width(scalar)
        }
        guard position > start else { throw unexpected(at: start, .key) }
        entries.append(Entry(.string, place: start, count: position - start, flags: flags))
        return position
    }

    @inline(never)
    mutating func scanUnusualValue(at start: Int) throws -> Int {
        let isJSON5: Bool = syntax.contains(.json5)
        if isJSON5 && peek(start) == .apostrophe {
            return try scanString(at: start + 1, from: start + 1, quote: .apostrophe)
        }
        let body: Int = peek(start) == .minus || (isJSON5 && peek(start) == .plus) ? start + 1 : start
        var position: Int = body
        while peek(position).isPartOfWord { position += 1 }
        let word: String = String(decoding: Bytes(start: base + body, count: position - body), as: UTF8.self)
        if word == "NaN" || word == "Infinity" {
            try allow(.nonFiniteNumber, at: start, node: entries.count)
        } else if !(isJSON5 && isJSON5Number(word)) {
            let isNumeric: Bool = body > start || peek(start).isDigit || peek(start) == .dot
            let isStarted: Bool = isNumeric ? word.utf8.last?.isDigit != true : isStartOfLiteral(word)
            if position == end && isStarted && !entriesAreEmpty { throw Fault(cause: .cutOff, offset: end) }
            throw isNumeric ? Fault(cause: .badNumber, offset: start) : unexpected(at: start, .value)
        }
        entries.append(Entry(.number, place: start, count: position - start, flags: .unusualNumber))
        return position
    }

    private var entriesAreEmpty: Bool { entries.count == 0 }

    private func isStartOfLiteral(_ word: String) -> Bool { ["true", "false", "null"].contains { $0.hasPrefix(word) } }

    private func isJSON5Number(_ word: String) -> Bool {
        guard let first = word.utf8.first, first.isDigit || first == .dot else { return false }
        if first == .zero, word.utf8.dropFirst().first?.isDigit == true { return false }
        return word.withBytes { SmartNumber(loose: $0) } != nil
    }

    @inline(never)
    func unexpected(at position: Int, _ expected: SmartParseError.Expectation) -> Fault {
        let gzipMark: [UInt8] = [0x1F, 0x8B]
        if position >= end { return Fault(cause: entriesAreEmpty ? .empty : .cutOff, offset: end) }
        if base[position] == UInt8(ascii: "<") && entriesAreEmpty { return Fault(cause: .markup, offset: position) }
        if position == 0 && Bytes(start: base, count: end).starts(with: gzipMark) {
            return Fault(cause: .compressed, offset: 0)
        }
        guard let found = scalar(at: position) else { return Fault(cause: .notUnicode("UTF-8"), offset: position) }
        return Fault(cause: .unexpected(found, expected), offset: position)
    }

    private func scalar(at position: Int) -> Unicode.Scalar? {
        var rest: Bytes.Iterator = Bytes(start: base + position, count: min(4, end - position)).makeIterator()
        var decoder: UTF8 = UTF8()
        guard case .scalarValue(let scalar) = decoder.decode(&rest) else { return nil }
        return scalar
    }
}

extension UInt8 {
    /// Whether a number or a literal, in any syntax, may hold this byte.
    var isPartOfWord: Bool { isDigit || placeInAlphabet < 26 || self == .dot || self == .plus || self == .minus }
}
