extension Array: CodecSource {
    package static func makeCodec(in catalog: Catalog) -> AnyCodec {
        ListCodec<Element>(catalog.codec(), rules: ElementRules(catalog.formats))
    }
}

extension Set: CodecSource {
    package static func makeCodec(in catalog: Catalog) -> AnyCodec {
        // Generic code that makes or lists a set looks up a dozen types, so the commonest sets have code of their own.
        if Element.self == String.self { return Set<String>.codec(in: catalog) }
        if Element.self == Int.self { return Set<Int>.codec(in: catalog) }
        return codec(in: catalog)
    }

    @_transparent
    private static func codec(in catalog: Catalog) -> AnyCodec {
        let mayHoldNaN: Bool =
            catalog.codec(for: Element.self).isScalar && Element.self != String.self && Element.self != Int.self
        let unmap: (Set) -> [Element] = { Array($0) }
        return MappedCodec<[Element], Set>(
            ListCodec(catalog.codec(), rules: ElementRules(catalog.formats), isOrdered: false), unmap: unmap
        ) { elements in
            // NaNs hash alike and equal nothing, so many of them would take quadratic time. One stands for all.
            guard mayHoldNaN, let nan = elements.first(where: { $0 != $0 }) else { return Set(elements) }
            return Set(elements.filter { $0 == $0 } + [nan])
        }
    }
}

/// A type whose arrays may be read and written in one run, with no call for each element: a scalar, or a list of those.
package class RunCodec<Value>: Codec<Value> {
    /// An array of this type, and an array of those, if no element needs a second look; otherwise nil.
    func exactArray(in document: Document, at node: Int) -> [Value]? { nil }
    func exactMatrix(in document: Document, at node: Int) -> [[Value]]? { nil }

    /// Writes an array of this type, or of arrays of it. False if it cannot, having written nothing.
    func writeAtOnce(_ values: [Value], to output: Output) -> Bool { false }
    func writeAtOnce(matrix: [[Value]], to output: Output) -> Bool { false }
    /// The same for the members of an object that is open.
    func writeAtOnce(entries: [String: Value], to object: Output) -> Bool { false }
}

package final class ListCodec<Element>: RunCodec<[Element]> {
    let element: Codec<Element>
    private let rules: ElementRules
    /// False for the members of a set, whose positions mean nothing.
    private let isOrdered: Bool
    private let run: RunCodec<Element>?
    /// What the codec of the elements says of them, at hand without a count of its reference.
    private let elements: (type: PlainType, stride: Int)

    package init(_ element: Codec<Element>, rules: ElementRules = ElementRules(), isOrdered: Bool = true) {
        (self.element, self.rules, self.isOrdered) = (element, rules, isOrdered)
        (run, elements) = (element as? RunCodec<Element>, (element.plainType, element.stride))
        let shared: Traits = element.traits.intersection(rules.isExact ? .untyped : [.untyped, .scanned, .ownForm])
        super.init(traits: shared.union(rules.badElements == nil ? .list : [.list, .ownForm]))
    }

    override func shape(at output: Output) -> Shape { .list(element.shape(at: output)) }
    package override func defaultValue(at cursor: Cursor) -> [Element]? { [] }

    // MARK: Reading

    package override func read(at cursor: Cursor) throws(ReadFailure) -> [Element] {
        guard cursor.kind == .array else { return try reshaped(at: cursor) }
        if cursor.entry.count == 0 { return [] }
        if cursor.context.progress != nil, let list = try cursor.growingList(by: self) { return list }
        if let run, let exact = run.exactArray(in: cursor.document, at: cursor.node) { return exact }
        return cursor.context.depth < Self.deep ? try readInPlace(at: cursor) : try readAside(at: cursor)
    }

    /// The mode in which the elements of the array at `cursor` are read.
    @inline(__always)
    func mode(inside cursor: Cursor) -> Cursor.Mode { rules.mode(inside: cursor).union(isOrdered ? .element : []) }

    /// What becomes of a bad element. In a list of numbers, of Booleans or of lists, and in a row of a table, the others
    /// would mean something else if they moved up.
    func rule(at cursor: Cursor) -> BadElements { rule(in: cursor.context, mode: cursor.mode) }

    private func rule(in context: DecodingContext, mode: Cursor.Mode) -> BadElements {
        let isPositional: Bool =
            !element.traits.isDisjoint(with: [.positional, .list]) || mode.contains(.element)
        return rules.rule(in: context, isPositional: isOrdered && isPositional)
    }

    /// From this depth on, stack is scarcer than time.
    private static var deep: Int { 16 }

    @inline(never)
    private func readInPlace(at cursor: Cursor) throws(ReadFailure) -> [Element] {
        var failure: ReadFailure?
        let result: [Element] = Array(unsafeUninitializedCapacity: cursor.entry.count) { buffer, count in
            if let start = buffer.baseAddress { failure = fill(start, count: &count, from: cursor) }
        }
        if let failure { throw failure }
        return result
    }

    /// Reads the elements before the array is made, whose initializer would take a fifth of the stack at each level.
    @inline(__always)
    private func readAside(at cursor: Cursor) throws(ReadFailure) -> [Element] {
        let start: UnsafeMutablePointer<Element> = .allocate(capacity: cursor.entry.count)
        var count: Int = 0
        defer { start.deinitialize(count: count).deallocate() }
        if let failure = fill(start, count: &count, from: cursor) { throw failure }
        return Array(UnsafeBufferPointer(start: start, count: count))
    }

    /// `start` has room for each element of the array, and each fills at most one place.
    @inline(never)
    private func fill(_ start: UnsafeMutablePointer<Element>, count: inout Int, from array: Cursor) -> ReadFailure? {
        let (mode, checkpoint): (Cursor.Mode, DecodingContext.Checkpoint) = (
            mode(inside: array), array.context.checkpoint
        )
        var losses: Losses = Losses()
        var failure: ReadFailure?
        for node in array.document.elements(of: array.node) where failure == nil {
            do {
                (start + count).initialize(to: try element.read(at: Cursor(array.source, node: node, mode: mode)))
                count &+= 1
            } catch {
                failure = replace(after: error, at: node, of: array, into: start, count: &count, losses: &losses)
            }
        }
        guard let failure = failure ?? losses.failure(leaving: count) else { return nil }
        array.context.giveUp(since: checkpoint)
        return failure
    }

    /// Returns the failure of the list, if it fails. Apart from `fill`, so that only a failure looks up `Element?`.
    @inline(never)
    private func replace(
        after failure: ReadFailure, at node: Int, of array: Cursor, into start: UnsafeMutablePointer<Element>,
        count: inout Int, losses: inout Losses
    ) -> ReadFailure? {
        let cursor: Cursor = Cursor(array.source, node: node, mode: mode(inside: array))
        do {
            if try element.replace(in: start + count, at: cursor, after: failure, rule(at: array), &losses) {
                count &+= 1
            }
            return nil
        } catch { return error }
    }

    package override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        guard !takePlainList(into: slot, from: pass) else { return }
        guard isScanned, pass.scanner.open(.openBracket) else {
            return try readPiece(into: slot, from: pass, mode: mode)
        }
        try gather(into: slot, from: pass, mode: mode)
    }

    override func update(
        slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode, spare: UnsafeMutableRawPointer
    ) throws(ReadFailure) {
        try replace(slot: slot, from: pass, mode: mode, spare: spare)
    }

    /// Stores a list of strings or numbers that all simply fit, in the scratch memory that is at hand.
    @inline(__always)
    private func takePlainList(into slot: UnsafeMutableRawPointer, from pass: OnePass) -> Bool {
        guard let start = pass.scratch.peek(), elements.type != .none,
            let count = pass.scanner.takeList(
                of: elements.type, into: start, stride: elements.stride,
                room: pass.scratch.mark.room &- Scratch.alignment)
        else { return false }
        store((start, count), into: slot)
        return true
    }

    @inline(never)
    private func gather(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        try pass.gather(element, hasKeys: false, mode: mode.intersection(.inherited).union(isOrdered ? .element : [])) {
            failure, cursor, slot, _, losses throws(ReadFailure) in
            try element.replace(in: slot, at: cursor, after: failure, rule(in: pass.context, mode: mode), &losses)
        } make: { gathered in
            if let run = gathered.onlyRun { store(run, into: slot) } else { store(gathered, into: slot, from: pass) }
        }
    }

    @inline(__always)
    private func store(_ run: Gathered.Run, into slot: UnsafeMutableRawPointer) {
        switch elements.type {
        // An empty array is the same whatever its elements would be.
        case _ where run.count == 0: slot.assumingMemoryBound(to: [Int].self).initialize(to: [])
        case .string: moveValues(run, as: String.self, toListAt: slot)
        case .int: moveValues(run, as: Int.self, toListAt: slot)
        case .double: moveValues(run, as: Double.self, toListAt: slot)
        default: element.move(run, toListAt: slot)
        }
    }

    @inline(never)
    private func store(_ gathered: borrowing Gathered, into slot: UnsafeMutableRawPointer, from pass: OnePass) {
        let list: [Element] = Array(unsafeUninitializedCapacity: gathered.count) { buffer, filled in
            gathered.drain(from: pass) { run in
                (buffer.baseAddress.unsafelyUnwrapped + filled).moveInitialize(
                    from: run.start.assumingMemoryBound(to: Element.self), count: run.count)
                filled &+= run.count
            }
        }
        slot.assumingMemoryBound(to: [Element].self).initialize(to: list)
    }

    /// The list that something other than an array stands for.
    @inline(never)
    private func reshaped(at cursor: Cursor) throws(ReadFailure) -> [Element] {
        try cursor.waitForEnd()
        guard cursor.reshapes else { throw cursor.mismatch }
        return try cursor.context.attempt { () throws(ReadFailure) in
            if let inner = try cursor.embedded(.array, as: type) { return try read(at: inner) }
            guard let nodes = numberedMembers(at: cursor) else { return [try single(at: cursor)] }
            cursor.markKeysAsData()
            cursor.note(.wrongType, expected: type, action: .converted)
            var (result, losses): ([Element], Losses) = ([], Losses())
            for member in nodes.map({ Cursor(cursor.source, node: $0, mode: mode(inside: cursor)) }) {
                do throws(ReadFailure) { result.append(try element.read(at: member)) } catch {
                    let value: Element? = try member.replacement(
                        after: error, element, rule(at: cursor), losses: &losses)
                    if let value { result.append(value) }
                }
            }
            if let failure = losses.failure(leaving: result.count) { throw failure }
            return result
        }
    }

    /// The values of an object whose keys are all whole numbers, as PHP writes a list with gaps.
    private func numberedMembers(at cursor: Cursor) -> [Int]? {
        guard cursor.kind == .object, cursor.entry.count > 0 else { return nil }
        var seen: Set<String> = []
        var nodes: [Int] = []
        for (name, value) in cursor.members(style: .unchanged) {
            let digits: Substring.UTF8View = name.dropFirst(name.hasPrefix("-") ? 1 : 0).utf8
            guard !digits.isEmpty, digits.allSatisfy(\.isDigit) else { return nil }
            if seen.insert(name).inserted { nodes.append(value) }
        }
        return nodes
    }

    /// One value as the only element, if the call allows that. Servers send null, `""` and `false` to mean none.
    private func single(at cursor: Cursor) throws(ReadFailure) -> Element {
        let meansNone: Bool =
            cursor.kind == .null || (cursor.kind == .string && cursor.entry.count == 0)
            || (cursor.kind == .false && element.shownType != Bool.self)
        guard cursor.context.settings.wrapsSingleValues, !meansNone else { throw cursor.mismatch }
        cursor.note(.wrongType, expected: type, action: .converted)
        do { return try element.read(at: cursor.at(cursor.node)) } catch {
            throw error.isRejection ? error : cursor.mismatch
        }
    }

    override func move(_ run: Gathered.Run, toListAt slot: UnsafeMutableRawPointer) {
        switch elements.type {
        case .int: moveValues(run, as: [Int].self, toListAt: slot)
        case .double: moveValues(run, as: [Double].self, toListAt: slot)
        default: super.move(run, toListAt: slot)
        }
    }

    override func exactArray(in document: Document, at node: Int) -> [[Element]]? {
        run?.exactMatrix(in: document, at: node)
    }

    override func elementwise(by transformer: Transformer) -> Codec<[Element]>? {
        if element.shownType == transformer.objectType, transformer.objectType != Any.self {
            return ListCodec(TransformedCodec(element, by: transformer), rules: rules, isOrdered: isOrdered)
        }
        return element.elementwise(by: transformer).map { ListCodec($0, rules: rules, isOrdered: isOrdered) }
    }

    // MARK: Writing

    package override func write(_ values: [Element], to output: Output) throws {
        let context: EncodingContext = output.context
        if let run, context.stream.kind(of: output.node) == .empty, context.nativeNumbers == nil,
            context.stream.depth(of: output.node) < Limits.depth - 1, run.writeAtOnce(values, to: output)
        {
            return
        }
        try output.checkRoom()
        output.open(as: .array)
        try values.withUnsafeBufferPointer { try element.write(elements: $0, to: output) }
    }

    override func writeAtOnce(_ values: [[Element]], to output: Output) -> Bool {
        run?.writeAtOnce(matrix: values, to: output) ?? false
    }
}
