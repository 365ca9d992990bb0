/// Reading an object by its `RecordLayout`: values that simply fit go to their places, and the others are indexed.
extension JSONScanner {
    /// Where the record of the object that has just been opened starts.
    package func start(by layout: inout RecordLayout) -> Record.Start {
        let slots: UnsafeMutablePointer<RecordLayout.Slot> = layout.slots(atDepth: depthLimit)
        return (entries.count, slots, slots + (layout.slots.count &- 1))
    }

    /// Reads members up to the first value that its field has to read itself, and returns that field; -1 at the end.
    ///
    /// A value that simply fits a plain type goes to its place. Null is indexed, with its key. Of repeated keys the first
    /// counts.
    package mutating func nextField(of record: inout Record, by layout: inout RecordLayout) -> Int {
        let (text, slots): (Text, UnsafeMutablePointer<RecordLayout.Slot>) = (Text(base: base, end: end), record.slots)
        var (position, last): (Int, UnsafeMutablePointer<RecordLayout.Slot>) = (position, record.last)
        let (values, states): (UnsafeMutableRawPointer, UnsafeMutablePointer<Record.State>) = (
            record.values, record.states
        )
        while true {
            // A slot starts with its gap.
            var gap: UnsafeMutablePointer<RecordLayout.Gap> = UnsafeMutableRawPointer(last).assumingMemoryBound(
                to: RecordLayout.Gap.self)
            let start: Int = position
            let field: Int
            var isKnown: Bool = text.has(gap, at: position)
            if _slowPath(!isKnown),
                let recent = layout.recentGaps.recall(from: text, at: position, isFirst: last == record.startSlot)
            {
                (gap, isKnown) = (recent, true)
            }
            if _fastPath(isKnown && gap.pointee.field >= 0 && states[gap.pointee.field] == .absent) {
                (field, position) = (gap.pointee.field, position &+ gap.pointee.length)
            } else if isKnown, gap.pointee.field == RecordLayout.Gap.unwanted {
                position = skipValue(at: token(from: position &+ gap.pointee.length, text), text)
                last = gap.pointee.afterUnwanted.unsafelyUnwrapped
                continue
            } else if isKnown, gap.pointee.field == RecordLayout.Gap.end {
                (self.position, depthLimit) = (position &+ gap.pointee.length, depthLimit &+ 1)
                return -1
            } else {
                (self.position, record.last, isKnown) = (position, last, false)
                field = learnMember(of: &record, by: &layout)
                guard field != RecordLayout.Gap.end else { return -1 }
                (position, last) = (self.position, record.last)
                guard field >= 0 else { continue }
            }
            last = slots + field
            let next: Int = take(last.pointee.type, at: position, text, into: values + last.pointee.offset)
            if _fastPath(next >= 0) {
                (states[field], position) = (.ready, next)
                continue
            }
            if isKnown {
                record.key = Entry(
                    .string, place: start &+ Int(gap.pointee.key.start), count: Int(gap.pointee.key.count))
            }
            position = token(from: position, text)
            guard text[position] == UInt8(ascii: "n") else {
                (self.position, record.last) = (position, last)
                return field
            }
            states[field] = .null
            position = index(valueAt: position, in: &record)
        }
    }

    /// Reads up to the next value by the grammar, and learns that gap. It moves past a value that no field takes.
    /// - Returns: What the gap leads to.
    @inline(never)
    private mutating func learnMember(of record: inout Record, by layout: inout RecordLayout) -> Int {
        let (text, start, repairs): (Text, Int, Int) = (Text(base: base, end: end), position, repairCount)
        let gap: UnsafeMutablePointer<RecordLayout.Gap> = UnsafeMutableRawPointer(record.last).assumingMemoryBound(
            to: RecordLayout.Gap.self)
        let isFirst: Bool = record.last == record.startSlot
        let quote: Int = step(from: start, text, isAtStart: isFirst, closer: .closeBrace)
        var (field, isLearnt): (Int, Bool) = (RecordLayout.Gap.end, true)
        if quote >= 0 {
            let stop: Int = text.nextStop(from: quote &+ 1, quote: .quote)
            guard _fastPath(text[quote] == .quote && text[stop] == .quote) else {
                position = quote
                indexRest(of: &record)
                return field
            }
            let key: Bytes = Bytes(start: text.base + quote + 1, count: stop &- quote &- 1)
            (record.key, position) = (
                Entry(.string, place: quote &+ 1, count: key.count), passColon(from: stop &+ 1, text)
            )
            field = layout.index.field(for: key)
            isLearnt = field < 0 ? !layout.wants(key) : record.states[field] == .absent
            if !isLearnt, field >= 0 || record.otherCount > 0 { mayHaveRepeatedKeys = true }
            if field < 0 || !isLearnt { record.last = layout.slot(afterUnwantedAfter: record.last) }
            if field < 0, !isLearnt {
                position = index(valueAt: position, in: &record)
                return RecordLayout.Gap.unwanted
            }
            if field < 0 || !isLearnt { field = RecordLayout.Gap.unwanted }
        }
        // What only a repair allows is never learnt, since the next call may be strict.
        if isLearnt, repairs == repairCount, !isBroken,
            text.learn(start..<position, as: gap, leadingTo: field, key: record.key)
        {
            layout.recentGaps.add(gap, from: text, at: start, isFirst: isFirst)
        }
        if field == RecordLayout.Gap.unwanted { position = skipValue(at: position, text) }
        return field
    }

    /// Indexes the member here, whose key is irregular, and all that follow it.
    @inline(never)
    private mutating func indexRest(of record: inout Record) {
        (record.hasIrregularKeys, mayHaveRepeatedKeys) = (true, true)
        var key: Entry? = key(at: position)
        while let name = key {
            add(name, to: &record)
            indexValue()
            key = nextKey(isFirst: false)
        }
    }

    /// Indexes the member of the record's last key, and returns the position after its value.
    @inline(never)
    private mutating func index(valueAt start: Int, in record: inout Record) -> Int {
        add(record.key, to: &record)
        position = start
        indexValue()
        return position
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

    @inlinable package var entryCount: Int {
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
