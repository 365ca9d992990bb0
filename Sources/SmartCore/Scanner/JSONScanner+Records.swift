/// Stepping through a text for a reader that knows what it expects, so that only the unexpected is indexed.
///
/// `position` is at the first byte of a value when one is to be read, and just after it afterwards. Nothing here throws: a
/// fault sets `isBroken`, and the reader then has the whole text indexed to learn of its cause.
extension JSONScanner {
    package init() {
        self.init(
            base: UnsafePointer(bitPattern: 64).unsafelyUnwrapped, end: 0, syntax: [], depthLimit: 0,
            recordsRepairs: false)
    }

    /// Moves to the root of a text. False if that is not plain UTF-8, and so has to be indexed.
    package mutating func start(on text: Bytes, syntax: Syntax) -> Bool {
        guard let start = text.baseAddress, text.count < Limits.bytes - 16, syntax.isSubset(of: .repairs),
            WideEncoding(of: text) == nil
        else { return false }
        (base, end, self.syntax, depthLimit) = (start, text.count, syntax, Limits.depth)
        (entries.count, isBroken) = (0, false)
        var first: Int = text.hasByteOrderMark ? 3 : 0
        guard (try? token(&first, Text(base: base, end: end), likely: .openBrace, in: 0)) != nil else { return false }
        position = first
        return true
    }

    /// Checks that nothing follows the root.
    package mutating func finish() { if position < end { attempt { try $0.expectEnd(from: $0.position) } } }

    package var text: Bytes { Bytes(start: base, count: end) }

    @inline(__always)
    private mutating func attempt(_ step: (inout JSONScanner) throws -> Void) {
        do { try step(&self) } catch { breakOff() }
    }

    private mutating func breakOff() { (isBroken, position) = (true, end) }

    // MARK: Containers

    /// Enters the container here. False, without moving, if it does not start with this bracket.
    package mutating func open(_ bracket: UInt8) -> Bool {
        guard peek(position) == bracket, depthLimit > 0 else { return false }
        (position, depthLimit) = (position &+ 1, depthLimit &- 1)
        return true
    }

    /// Moves to the next element or key and returns its first byte, or else past the closing bracket.
    @inline(__always)
    private mutating func step(_ position: inout Int, _ text: Text, isAtStart: Bool, closer: UInt8) throws -> UInt8? {
        var byte: UInt8 = try token(&position, text, likely: isAtStart ? .quote : .comma, in: 0)
        if !isAtStart, byte != closer {
            guard byte == .comma else { throw unexpected(at: position, .commaOrBrace) }
            position &+= 1
            byte = try token(&position, text, likely: .quote, in: 0)
            if _slowPath(byte == closer) { try allow(.trailingComma, at: position, node: 0) }
        }
        guard byte == closer else { return byte }
        (position, depthLimit) = (position &+ 1, depthLimit &+ 1)
        return nil
    }

    /// Moves past a key and its colon, and returns the first byte of the value.
    @inline(__always)
    private mutating func passColon(_ position: inout Int, _ text: Text) throws -> UInt8 {
        guard try token(&position, text, likely: .colon, in: 0) == .colon else {
            throw unexpected(at: position, .colon)
        }
        position &+= 1
        return try token(&position, text, likely: .quote, in: 0)
    }

    /// The string whose opening quote is at `position`, which moves past it.
    @inline(__always)
    private mutating func string(_ position: inout Int, _ text: Text) throws -> Entry {
        let start: Int = position &+ 1
        let stop: Int = text.nextStop(from: start, quote: .quote)
        if _fastPath(text[stop] == .quote) {
            position = stop &+ 1
            return Entry(.string, place: start, count: stop &- start)
        }
        position = try scanString(at: start, from: stop, quote: .quote)
        entries.count &-= 1
        return entries.base[entries.count]
    }

    /// Moves to the next element of the open array; false after the last.
    package mutating func nextElement(isFirst: Bool) -> Bool {
        var position: Int = position
        do {
            let byte: UInt8? = try step(
                &position, Text(base: base, end: end), isAtStart: isFirst, closer: .closeBracket)
            self.position = position
            if byte != 0 { return byte != nil }
        } catch {}
        breakOff()
        return false
    }

    /// Moves to the value of the next member of the open object, and returns its key; nil after the last.
    package mutating func nextKey(isFirst: Bool) -> Entry? {
        var (position, text): (Int, Text) = (position, Text(base: base, end: end))
        do {
            let byte: UInt8? = try step(&position, text, isAtStart: isFirst, closer: .closeBrace)
            guard byte == nil || byte == .quote else { throw unexpected(at: position, .key) }
            let key: Entry? = byte == nil ? nil : try string(&position, text)
            if key != nil { _ = try passColon(&position, text) }
            self.position = position
            return key
        } catch {
            breakOff()
            return nil
        }
    }

    // MARK: Values

    /// Stores the value here if it is simply of this type. False, without moving, says nothing.
    package mutating func take(_ type: PlainType, into slot: UnsafeMutableRawPointer) -> Bool {
        var position: Int = position
        guard (try? take(type, first: peek(position), &position, Text(base: base, end: end), into: slot)) == true else {
            return false
        }
        self.position = position
        return true
    }

    /// `slot` has room for the type, and holds no value.
    @inline(__always)
    private mutating func take(
        _ type: PlainType, first byte: UInt8, _ position: inout Int, _ text: Text, into slot: UnsafeMutableRawPointer
    ) throws -> Bool {
        @inline(__always) func store<Value>(_ value: Value, isOptional: Bool) {
            if isOptional {
                slot.initializeMemory(as: Value?.self, to: value)
            } else {
                slot.initializeMemory(as: Value.self, to: value)
            }
        }
        switch type {
        case .none: return false
        case .string, .optionalString:
            guard byte == .quote else { return false }
            store(string(of: try string(&position, text)), isOptional: type != .string)
        case .int, .optionalInt:
            guard byte.isDigit || byte == .minus,
                let (next, isInteger) = NumberText.scan(text.base, from: position, end: text.end), isInteger,
                let value: Int = Entry(.number, place: position, count: next &- position).integer(in: text.base)
            else { return false }
            store(value, isOptional: type != .int)
            position = next
        case .double, .optionalDouble:
            guard byte.isDigit || byte == .minus,
                let (next, _) = NumberText.scan(text.base, from: position, end: text.end),
                let value = NumberText.double(Bytes(start: text.base + position, count: next &- position))
            else { return false }
            store(value, isOptional: type != .double)
            position = next
        case .bool, .optionalBool:
            guard let literal = text.literal(at: position), literal != .null else { return false }
            store(literal == .true, isOptional: type != .bool)
            position &+= literal == .true ? 4 : 5
        }
        return true
    }

    /// The text of a string or key that has been scanned.
    @inline(__always)
    package func string(of entry: Entry) -> String {
        let text: Bytes = Bytes(start: base + Int(truncatingIfNeeded: entry.place), count: entry.count)
        return entry.flags.contains(.escaped) ? Escapes.undo(text) : String(checked: text)
    }

    /// Moves past the null here, if there is one.
    package mutating func takeNull() -> Bool {
        guard Text(base: base, end: end).literal(at: position) == .null else { return false }
        position &+= 4
        return true
    }

    /// Moves past the string or number here, and returns its text if that can be taken as it stands.
    package mutating func plainToken() -> (kind: Entry.Kind, text: Bytes)? {
        let (text, byte): (Text, UInt8) = (Text(base: base, end: end), peek(position))
        var (start, stop): (Int, Int) = (position, position)
        if byte == .quote {
            (start, stop) = (start &+ 1, text.nextStop(from: start &+ 1, quote: .quote))
            guard text[stop] == .quote else { return nil }
            position = stop &+ 1
        } else {
            guard byte.isDigit || byte == .minus, let (next, _) = NumberText.scan(base, from: start, end: end) else {
                return nil
            }
            (stop, position) = (next, next)
        }
        return (byte == .quote ? .string : .number, Bytes(start: base + start, count: stop &- start))
    }

    package mutating func skipValue() { attempt { $0.position = try $0.skip(from: $0.position) } }

    /// Adds the value here to the entries, or null if it is broken.
    package mutating func indexValue() {
        let first: Int = entries.count
        attempt { scanner in
            let (start, text): (Int, Text) = (scanner.position, Text(base: scanner.base, end: scanner.end))
            scanner.position =
                text[start] == .quote
                ? try scanner.scanString(at: start &+ 1, in: text) : try scanner.index(from: start)
        }
        guard isBroken else { return }
        entries.count = first
        entries.append(Entry(.null))
    }

    /// Adds to the entries the value at `start`, which has been read already: a container only as an empty one.
    package mutating func indexOutline(at start: Int) {
        guard peek(start).opensContainer else {
            let resume: Int = position
            position = start
            indexValue()
            position = resume
            return
        }
        entries.append(Entry(peek(start) == .openBrace ? .object : .array, place: entries.count + 1))
    }

    /// The first value that the object here has under a plain key, if that is a string or number as it stands.
    /// It moves back to the object, and takes the bytes that it has looked through from `allowance`.
    package mutating func lookAhead(for key: Bytes, allowance: inout Int) -> (kind: Entry.Kind, text: Bytes)? {
        let (start, limit): (Int, Int) = (position, depthLimit)
        defer { if !isBroken { (allowance, position, depthLimit) = (allowance &- (position &- start), start, limit) } }
        guard allowance > 0, open(.openBrace), let wanted = key.baseAddress else { return nil }
        while let name = nextKey(isFirst: position == start &+ 1), name.flags.isEmpty {
            if name.count == key.count, Word.equal(base + Int(truncatingIfNeeded: name.place), wanted, count: key.count)
            {
                return plainToken()
            }
            if plainToken() == nil { skipValue() }
        }
        return nil
    }

    // MARK: Records

    /// Starts on the object that has just been opened.
    package func record(
        by layout: borrowing RecordLayout, values: UnsafeMutableRawPointer, states: UnsafeMutablePointer<Record.State>
    ) -> Record {
        Record(values: values, states: states, firstEntry: entries.count, expected: layout.first)
    }

    /// Reads members up to the first value that its field has to read itself, and returns that field; -1 at the end.
    ///
    /// A value of a plain type goes to its place. One that is null or does not fit is indexed, with its key. Of repeated
    /// keys the first counts.
    package mutating func nextField(of record: inout Record, by layout: borrowing RecordLayout) -> Int {
        do { return try readMembers(of: &record, by: layout) } catch {
            breakOff()
            return -1
        }
    }

    @inline(__always)
    private mutating func readMembers(of record: inout Record, by layout: borrowing RecordLayout) throws -> Int {
        let (text, slots): (Text, UnsafeMutablePointer<RecordLayout.Slot>) = (
            Text(base: base, end: end), layout.slots.base
        )
        var (position, expected, isAtStart): (Int, Int, Bool) = (position, record.expected, record.isAtStart)
        while let first = try step(&position, text, isAtStart: isAtStart, closer: .closeBrace) {
            isAtStart = false
            var (field, key): (Int, Entry) = (expected, Entry(.string))
            if text.has(slots[field], of: layout, at: position) {
                key = Entry(.string, place: position &+ 1, count: Int(slots[field].length) &- 2)
                position &+= Int(slots[field].length)
            } else {
                guard first == .quote else { throw unexpected(at: position, .key) }
                key = try string(&position, text)
                if !key.flags.isEmpty { (record.hasIrregularKeys, expected) = (true, layout.slots.count &- 1) }
                field =
                    record.hasIrregularKeys
                    ? -1
                    : layout.index.field(
                        for: Bytes(start: text.base + Int(truncatingIfNeeded: key.place), count: key.count))
            }
            let byte: UInt8 = try passColon(&position, text)
            guard field >= 0, record.states[field] == .absent else {
                position =
                    field < 0 && (layout.keepsOthers || record.hasIrregularKeys)
                    ? try index(member: key, at: position, in: &record)
                    : try skipMember(at: position, first: byte, text)
                continue
            }
            expected = Int(slots[field].next)
            let type: PlainType = slots[field].type
            if try take(type, first: byte, &position, text, into: record.values + slots[field].offset) {
                record.states[field] = .ready
                continue
            }
            let isNull: Bool = byte == UInt8(ascii: "n")
            if type == .none, !isNull {
                (self.position, record.expected, record.isAtStart, record.key) = (position, expected, false, key)
                return field
            }
            record.states[field] = isNull ? .null : .other
            position = try index(member: key, at: position, in: &record)
        }
        self.position = position
        return -1
    }

    @inline(__always)
    private mutating func skipMember(at start: Int, first byte: UInt8, _ text: Text) throws -> Int {
        var position: Int = start
        if byte == .quote {
            _ = try string(&position, text)
            return position
        }
        return try text.literal(at: start).map { start &+ ($0 == .false ? 5 : 4) } ?? skip(from: start)
    }

    @inline(never)
    private mutating func index(member key: Entry, at start: Int, in record: inout Record) throws -> Int {
        add(key, to: &record)
        return peek(start) == UInt8(ascii: "n") ? try scanLiteral(at: start) : try index(from: start)
    }

    @inline(__always)
    private mutating func add(_ key: Entry, to record: inout Record) {
        entries.append(key)
        entries.base[entries.count &- 1].flags.insert(.mayRepeat)
        record.otherCount &+= 1
    }

    /// Notes the member of the last field, whose value at `start` has failed, among the record's others.
    package mutating func indexOutline(at start: Int, of field: Int, in record: inout Record) {
        add(record.key, to: &record)
        indexOutline(at: start)
        record.states[field] = .other
    }

    // MARK: Documents

    package var entryCount: Int {
        get { entries.count }
        set { entries.count = newValue }
    }

    /// Lends a document of the one value from the entry `first` on, or else of the object of a record's other members.
    /// It borrows the text, and has its index in `buffer`.
    package func document(from first: Int, of record: Record? = nil, in buffer: inout RawBuffer<Entry>) -> Document {
        buffer.count = 0
        buffer.reserve(entries.count &- first &+ 1)
        if let record {
            let flags: Entry.Flags = record.hasIrregularKeys ? .irregularKeys : []
            buffer.append(Entry(.object, place: entries.count &- first &+ 1, count: record.otherCount, flags: flags))
        }
        let shift: UInt32 = UInt32(truncatingIfNeeded: buffer.count &- first)
        for node in first..<entries.count {
            var entry: Entry = entries.base[node]
            if entry.isContainer { entry.place &+= shift }
            buffer.append(entry)
        }
        return Document(lending: text, entries: buffer.base, count: buffer.count)
    }
}

extension JSONScanner.Text {
    /// Whether a slot's key stands at a position, with its quotes. Near the end of the text it says no.
    @inline(__always)
    fileprivate func has(_ slot: RecordLayout.Slot, of layout: borrowing RecordLayout, at position: Int) -> Bool {
        guard position &+ 16 <= end, Word.load(base + position) & slot.head.mask == slot.head.bits,
            Word.load(base + (position &+ 8)) & slot.tail.mask == slot.tail.bits
        else { return false }
        let length: Int = Int(slot.length)
        return length <= 16
            || (position &+ length <= end
                && Word.equal(base + position, layout.text.base + Int(slot.start), count: length))
    }
}
