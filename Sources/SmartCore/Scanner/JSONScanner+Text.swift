extension JSONScanner {
    /// The input, as a value that the hot loop can keep in registers. No position beyond `end` is ever read.
    struct Text {
        let base: UnsafePointer<UInt8>
        let end: Int

        /// The byte at a position; 0 at the end.
        subscript(position: Int) -> UInt8 { @_transparent get { _fastPath(position < end) ? base[position] : 0 } }

        /// The `null`, `true` or `false` at a position, if there is one.
        @_transparent
        func literal(at position: Int) -> Entry.Kind? {
            guard position &+ 4 <= end else { return nil }
            return
                switch UInt64(UInt32(littleEndian: UnsafeRawPointer(base + position).loadUnaligned(as: UInt32.self)))
            {
            case Word.spelling("null"): .null
            case Word.spelling("true"): .true
            case Word.spelling("fals") where self[position &+ 4] == UInt8(ascii: "e"): .false
            default: nil
            }
        }

        /// Moves past blanks eight at a time. Near the end of the text it leaves some to the caller.
        @_transparent
        func skipIndentation(from start: Int) -> Int {
            var position: Int = start
            while _fastPath(position &+ 8 <= end) {
                let others: UInt64 = Word.load(base + position) ^ Word.repeating(.space)
                if others != 0 { return position &+ Word.firstMarked(others) }
                position &+= 8
            }
            return position
        }

        /// The position of the next quote, backslash, control character or byte above ASCII; else the end.
        @_transparent
        func nextStop(from start: Int, quote: UInt8) -> Int {
            var position: Int = start
            while Block.isFast, position &+ Block.size <= end {
                let block: Block = Block(at: base + position)
                let stops: Block.Marks =
                    block.marks(signedBelow: .space) .| block.marks(equalTo: .backslash) .| block.marks(equalTo: quote)
                if let offset = Block.firstMarked(stops) { return position &+ offset }
                position &+= Block.size
            }
            while position < end, base[position].isASCII, base[position] >= .space, base[position] != .backslash,
                base[position] != quote
            {
                position &+= 1
            }
            return position
        }

        /// Like `nextStop`, but it also moves past well-formed characters beyond ASCII.
        ///
        /// It may stop sooner, though never inside a character. What comes before `start` has been checked already.
        /// Long text that is not ASCII parses four times as fast this way as character by character.
        @inline(__always)
        func skipCommonCharacters(from start: Int, quote: UInt8) -> Int {
            guard Block.isFast, start >= 3 else { return start }
            var position: Int = start
            while position &+ Block.size <= end {
                let block: Block = Block(at: base + position)
                let stops: Block.Marks =
                    block.marks(below: .space) .| block.marks(equalTo: .backslash) .| block.marks(equalTo: quote)
                if let offset = Block.firstMarked(stops .| doubtfulBytes(at: position)) {
                    position &+= offset
                    break
                }
                position &+= Block.size
            }
            if _slowPath(base[position &- 1] >= Lead.ofTwo) { return position &- 1 }
            if _slowPath(base[position &- 2] >= Lead.ofThree) { return position &- 2 }
            return _slowPath(base[position &- 3] >= Lead.ofFour) ? position &- 3 : position
        }

        /// The bytes of a block that break the rules of UTF-8 (RFC 3629, section 4), or start a character from
        /// U+100000 on.
        @inline(__always)
        private func doubtfulBytes(at position: Int) -> Block.Marks {
            let block: Block = Block(at: base + position)
            let previous: Block = Block(at: base + (position &- 1))
            let mustContinue: Block.Marks =
                previous.marks(from: Lead.ofTwo) .| Block(at: base + (position &- 2)).marks(from: Lead.ofThree)
                .| Block(at: base + (position &- 3)).marks(from: Lead.ofFour)
            let misplaced: Block.Marks = mustContinue .^ block.marks(signedBelow: Lead.ofTwo)
            let overlongTwo: Block.Marks = block.marks(equalTo: Lead.ofTwo) .| block.marks(equalTo: Lead.ofTwo + 1)
            let isLow: Block.Marks = block.marks(signedBelow: 0xA0)
            let overlongThree: Block.Marks = previous.marks(equalTo: Lead.ofThree) .& isLow
            let surrogate: Block.Marks = previous.marks(equalTo: Lead.ofSurrogate) .& .!isLow
            let overlongFour: Block.Marks = previous.marks(equalTo: Lead.ofFour) .& block.marks(signedBelow: 0x90)
            return misplaced .| overlongTwo .| overlongThree .| surrogate .| overlongFour
                .| block.marks(from: Lead.ofLastPlane)
        }
    }

    /// The lowest first byte of a character of each length in UTF-8, and the first byte of a surrogate.
    private enum Lead {
        static var ofTwo: UInt8 { 0xC0 }
        static var ofThree: UInt8 { 0xE0 }
        static var ofSurrogate: UInt8 { 0xED }
        static var ofFour: UInt8 { 0xF0 }
        /// Characters from U+100000 on are so rare that their upper limit is left to the check of single characters.
        static var ofLastPlane: UInt8 { 0xF4 }
    }
}
