extension Document {
    /// The string or key at `node`.
    @inlinable @inline(__always)
    package func string(at node: Int) -> String { string(of: self[node]) }

    @inlinable @inline(__always)
    package func string(of entry: Entry) -> String { entry.string(in: bytes, count: byteCount) }

    /// The value at `node` if it is an integer in plain digits that fits. Nil says nothing: ask `number(at:)`.
    @inlinable @inline(__always)
    package func plainInteger<Value: FixedWidthInteger>(at node: Int, as type: Value.Type = Value.self) -> Value? {
        self[node].integer(in: bytes)
    }

    /// The value at `node` if it is an RFC 8259 number in range. Nil says nothing: ask `number(at:)`.
    @inlinable @inline(__always)
    package func plainDouble(at node: Int) -> Double? {
        let entry: Entry = self[node]
        guard entry.kind == .number, entry.flags.isSubset(of: .notInteger) else { return nil }
        return NumberText.double(text(of: entry))
    }

    /// Like `plainDouble(at:)`, rounded once, to a `Float`.
    package func plainFloat(at node: Int) -> Float? {
        let entry: Entry = self[node]
        guard entry.kind == .number, entry.flags.isSubset(of: .notInteger) else { return nil }
        return NumberText.float(text(of: entry))
    }

    @inlinable @inline(__always)
    package func bool(at node: Int) -> Bool? {
        let kind: Entry.Kind = self[node].kind
        return kind == .true ? true : kind == .false ? false : nil
    }

    /// The number at `node`, exactly.
    package func number(at node: Int) -> SmartNumber {
        let entry: Entry = self[node]
        return entry.flags.contains(.unusualNumber)
            ? SmartNumber(unusual: text(of: entry)) : SmartNumber(wellFormed: text(of: entry))
    }
}

extension Entry {
    /// The string or key that an entry of the `byteCount` bytes at `bytes` stands for.
    @inlinable @inline(__always)
    func string(in bytes: UnsafePointer<UInt8>, count byteCount: Int) -> String {
        let offset: Int = Int(truncatingIfNeeded: place)
        let text: Bytes = Bytes(start: bytes + offset, count: count)
        if flags.contains(.escaped) { return Escapes.undo(text, isJSON5: flags.contains(.json5Escapes)) }
        if flags.contains(.nonASCII) { return String(copying: text, isASCII: false) }
        return String.ascii(bytes + offset, count: count, readable: byteCount &- offset)
    }
    /// The value of an entry of the text at `bytes`, if it is an integer in plain digits that fits.
    @inlinable @inline(__always)
    func integer<Value: FixedWidthInteger>(in bytes: UnsafePointer<UInt8>) -> Value? {
        guard kind == .number, flags.isEmpty else { return nil }
        let text: UnsafePointer<UInt8> = bytes + Int(truncatingIfNeeded: place)
        let isNegative: Bool = text[0] == .minus
        var offset: Int = isNegative ? 1 : 0
        var magnitude: UInt64 = 0
        if count <= 8 {
            while offset < count {
                magnitude = magnitude &* 10 &+ UInt64(text[offset] &- .zero)
                offset &+= 1
            }
        } else {
            // 19 digits always fit 64 bits.
            guard count &- offset <= 19 else { return nil }
            magnitude = NumberText.value(ofDigits: text + offset, count: count &- offset)
        }
        guard isNegative else { return Value(exactly: magnitude) }
        return Int64(exactly: magnitude).flatMap { Value(exactly: 0 &- $0) }
    }
}
