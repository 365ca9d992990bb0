extension JSONWriter {
    /// Lays out the output, which is complete and has no white space, as Foundation's pretty form does: two blanks a
    /// level, `"key" : value`, and an empty line in an empty container.
    package mutating func indent() {
        var compact: RawBuffer<UInt8> = RawBuffer()
        swap(&compact, &output)
        let count: Int = compact.count
        // Whole blocks can then be read anywhere, and a quote ends any search.
        for _ in 0..<Block.size { compact.append(.quote) }
        output.reserve(count + count / 2)
        var (source, depth): (UnsafePointer<UInt8>, Int) = (UnsafePointer(compact.base), 0)
        let (end, mostPerRound): (UnsafePointer<UInt8>, Int) = (source + count, 2 * Limits.depth + 2 * Block.size)
        var isInString: Bool = false
        while source < end {
            output.reserve(2 * mostPerRound)
            var target: UnsafeMutablePointer<UInt8> = output.base + output.count
            let limit: UnsafeMutablePointer<UInt8> = output.base + (output.capacity &- mostPerRound)
            if isInString { isInString = !Self.copyString(from: &source, to: &target, limit: limit) }
            while source < end, target <= limit {
                let byte: UInt8 = source.pointee
                source += 1
                if byte == .quote {
                    (target.pointee, target) = (byte, target + 1)
                    isInString = !Self.copyString(from: &source, to: &target, limit: limit)
                } else if byte == .colon {
                    (target[0], target[1], target[2], target) = (.space, byte, .space, target + 3)
                } else if byte == .comma {
                    target.pointee = byte
                    target = Self.startLine(at: target + 1, depth: depth)
                } else if byte.opensContainer {
                    (target.pointee, depth) = (byte, depth &+ 1)
                    target = Self.startLine(at: target + 1, depth: source.pointee.closesContainer ? 0 : depth)
                } else if byte.closesContainer {
                    depth &-= 1
                    target = Self.startLine(at: target, depth: depth)
                    (target.pointee, target) = (byte, target + 1)
                } else {
                    (target.pointee, target) = (byte, target + 1)
                }
            }
            output.count = target - output.base
        }
        // `source` points into the buffer, which has to live until here.
        compact.count = 0
    }

    /// Copies the rest of a string with its closing quote. False if `target` has passed `limit` before that.
    @_transparent
    private static func copyString(
        from source: inout UnsafePointer<UInt8>, to target: inout UnsafeMutablePointer<UInt8>,
        limit: UnsafeMutablePointer<UInt8>
    ) -> Bool {
        while target <= limit {
            if Block.isFast {
                let block: Block = Block(at: source)
                let clean: Int = Block.position(
                    ofLowest: Block.bits(of: block.marks(equalTo: .quote) .| block.marks(equalTo: .backslash)))
                block.store(at: target)
                (source, target) = (source + clean, target + clean)
                if clean == Block.size { continue }
            }
            let byte: UInt8 = source.pointee
            (target.pointee, source, target) = (byte, source + 1, target + 1)
            if byte == .quote { return true }
            if byte == .backslash { (target.pointee, source, target) = (source.pointee, source + 1, target + 1) }
        }
        return false
    }

    /// Returns where the line goes on. It may touch eight bytes past that.
    @_transparent
    private static func startLine(at target: UnsafeMutablePointer<UInt8>, depth: Int) -> UnsafeMutablePointer<UInt8> {
        let blanks: Int = 2 &* max(0, min(depth, Limits.depth))
        var offset: Int = 0
        target.pointee = .lineFeed
        repeat {
            UnsafeMutableRawPointer(target + 1 + offset).storeBytes(of: Word.repeating(.space), as: UInt64.self)
            offset &+= 8
        } while offset < blanks
        return target + 1 + blanks
    }
}
