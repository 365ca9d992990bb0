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
            first(from: start) { block in
                Block.firstMarkedByHalves(
                    block.marks(signedBelow: .space) .| block.marks(equalTo: .backslash) .| block.marks(equalTo: quote))
            } matching: {
                !$0.isASCII || $0.stopsString(in: quote)
            }
        }

        /// The position of the next CR or LF, which is also where a line comment ends; else the end.
        @inline(__always)
        func nextLineEnd(from start: Int) -> Int {
            first(from: start) {
                Block.firstMarked($0.marks(equalTo: .lineFeed) .| $0.marks(equalTo: .carriageReturn))
            } matching: {
                $0.isLineEnd
            }
        }

        /// The position after the next `*/`; nil if there is none.
        func endOfBlockComment(from start: Int) -> Int? {
            (start..<max(start, end - 1)).first { base[$0] == .asterisk && base[$0 + 1] == .slash }.map { $0 + 2 }
        }

        /// The position of the first byte that `matches`; else the end. `pick` is the same search in a block.
        @_transparent
        func first(from start: Int, picking pick: (Block) -> Int?, matching matches: (UInt8) -> Bool) -> Int {
            var position: Int = start
            while Block.isFast, position &+ Block.size <= end {
                if let offset = pick(Block(at: base + position)) { return position &+ offset }
                position &+= Block.size
            }
            while position < end, !matches(base[position]) { position &+= 1 }
            return position
        }

        /// Like `nextStop`, but it also moves past well-formed characters beyond ASCII.
        ///
        /// It may stop sooner, though never inside a character. What comes before `start` has been checked already.
        /// Long text that is not ASCII parses four times as fast this way as character by character.
        @inline(__always)
        func skipCommonCharacters(from start: Int, quote: UInt8) -> Int {
            guard Block.isFast, start >= Run.lookBack else { return start }
            var position: Int = start
            while position &+ Block.size <= end {
                let run: Run = Run(at: base + position)
                if let offset = Block.firstMarked(run.block.marksOfStringStops(in: quote) .| run.doubtfulBytes) {
                    position &+= offset
                    break
                }
                position &+= Block.size
            }
            if _slowPath(base[position &- 1] >= Lead.ofTwo) { return position &- 1 }
            if _slowPath(base[position &- 2] >= Lead.ofThree) { return position &- 2 }
            return _slowPath(base[position &- 3] >= Lead.ofFour) ? position &- 3 : position
        }

        /// The run at any position up to the end, with zeros for what lies outside the text.
        @_transparent
        func run(at position: Int) -> Run {
            if _fastPath(position >= Run.lookBack && position &+ Block.size <= end) { return Run(at: base + position) }
            var padded: SIMD32<UInt8> = .zero
            return withUnsafeMutableBytes(of: &padded) { padded in
                let middle: UnsafeMutableRawPointer = padded.baseAddress.unsafelyUnwrapped + Run.lookBack
                let before: Int = min(position, Run.lookBack)
                (middle - before).copyMemory(
                    from: base + (position &- before), byteCount: before &+ min(end &- position, Block.size))
                return Run(at: middle.assumingMemoryBound(to: UInt8.self))
            }
        }
    }

    /// A block of a string, with what the bytes before each of its own ask of that.
    struct Run {
        /// A character can start this many bytes before its last.
        static var lookBack: Int { 3 }

        let block: Block
        private let previous: Block
        private let mustContinue: Block.Marks

        /// The caller knows that a block can be read there, and `lookBack` bytes before it.
        @inline(__always)
        init(at pointer: UnsafePointer<UInt8>) {
            (block, previous) = (Block(at: pointer), Block(at: pointer - 1))
            let afterTwo: Block.Marks = previous.marks(from: Lead.ofTwo)
            let afterThree: Block.Marks = Block(at: pointer - 2).marks(from: Lead.ofThree)
            mustContinue = (afterTwo .| afterThree .| Block(at: pointer - 3).marks(from: Lead.ofFour))
        }

        /// The bytes that break the rules of UTF-8 (RFC 3629, section 4), or start a character from U+100000 on.
        var doubtfulBytes: Block.Marks {
            @inline(__always) get {
                let misplaced: Block.Marks = mustContinue .^ block.marks(signedBelow: Lead.ofTwo)
                let overlongTwo: Block.Marks =
                    block.marks(equalTo: Lead.ofTwo) .| block.marks(equalTo: Lead.ofTwo + 1)
                let isLow: Block.Marks = block.marks(signedBelow: 0xA0)
                let overlongThree: Block.Marks = previous.marks(equalTo: Lead.ofThree) .& isLow
                let surrogate: Block.Marks = previous.marks(equalTo: Lead.ofSurrogate) .& .!isLow
                let overlongFour: Block.Marks = previous.marks(equalTo: Lead.ofFour) .& block.marks(signedBelow: 0x90)
                return misplaced .| overlongTwo .| overlongThree .| surrogate .| overlongFour
                    .| block.marks(from: Lead.ofLastPlane)
            }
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

extension UInt8 {
    /// Whether the byte is more than text in a string between such quotes: a quote, a backslash or a control character.
    @inline(__always)
    func stopsString(in quote: UInt8) -> Bool { self < .space || self == .backslash || self == quote }
}

extension Block {
    /// The same for each byte.
    @inline(__always)
    func marksOfStringStops(in quote: UInt8) -> Marks {
        marks(below: .space) .| marks(equalTo: .backslash) .| marks(equalTo: quote)
    }
}
