/// The parser's rare turns: text outside RFC 8259, which is either allowed by the `Syntax` or named in an error.
extension Parser {
    @inline(never)
    mutating func allow(_ kind: TextRepair.Kind, at position: Int, node: Int) throws {
        if syntax.contains(.json5), kind != .controlCharacter, kind != .loneSurrogate { return }
        guard syntax.contains(.repairs) else { throw Fault(cause: .notStandard(kind), offset: position) }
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
        guard base[start] == 0x2F else {
            guard syntax.contains(.json5), let scalar = scalar(at: start) else { return start }
            return scalar.properties.isWhitespace || scalar == "\u{FEFF}" ? start + UTF8.width(scalar) : start
        }
        let isBlock: Bool = peek(start + 1) == 0x2A
        guard isBlock || peek(start + 1) == 0x2F else { return start }
        try allow(.comment, at: start, node: container)
        var position: Int = start + 2
        while position < end {
            let byte: UInt8 = base[position]
            if isBlock && byte == 0x2A && peek(position + 1) == 0x2F { return position + 2 }
            if !isBlock && (byte == 0x0A || byte == 0x0D) { return position }
            position = byte < 0x80 ? position + 1 : try skipNonASCII(at: position)
        }
        if isBlock { throw Fault(cause: .cutOff, offset: end) }
        return end
    }

    @inline(never)
    mutating func scanJSON5Key(at start: Int) throws -> Int {
        guard syntax.contains(.json5) else { throw unexpected(at: start, .key) }
        if peek(start) == 0x27 { return try scanString(at: start + 1, from: start + 1, quote: 0x27) }
        var position: Int = start
        var flags: Entry.Flags = []
        while let scalar = scalar(at: position) {
            if case (_?, let length)? = Escapes.unicode(in: Bytes(start: base, count: end), at: position) {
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
        if isJSON5 && peek(start) == 0x27 { return try scanString(at: start + 1, from: start + 1, quote: 0x27) }
        let body: Int = peek(start) == 0x2D || (isJSON5 && peek(start) == 0x2B) ? start + 1 : start
        var position: Int = body
        while peek(position).isDigit || (peek(position) | 0x20) &- 0x61 < 26 || peek(position) == 0x2E
            || peek(position) == 0x2B || peek(position) == 0x2D
        {
            position += 1
        }
        let word: String = String(decoding: Bytes(start: base + body, count: position - body), as: UTF8.self)
        if word == "NaN" || word == "Infinity" {
            try allow(.nonFiniteNumber, at: start, node: entries.count)
        } else if !(isJSON5 && isJSON5Number(word)) {
            let isNumeric: Bool = body > start || peek(start).isDigit || peek(start) == 0x2E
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
        guard let first = word.utf8.first, first.isDigit || first == 0x2E else { return false }
        if first == 0x30, word.utf8.dropFirst().first?.isDigit == true { return false }
        return word.withBytes { SmartNumber(loose: $0) } != nil
    }

    @inline(never)
    func unexpected(at position: Int, _ expected: SmartParseError.Expectation) -> Fault {
        if position >= end { return Fault(cause: entriesAreEmpty ? .empty : .cutOff, offset: end) }
        if base[position] == 0x3C && entriesAreEmpty { return Fault(cause: .markup, offset: position) }
        if position == 0 && base[0] == 0x1F && peek(1) == 0x8B { return Fault(cause: .compressed, offset: 0) }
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
