/// Decodes a text while it grows. All its readings are one call of the engine, which is opened again for each.
package final class PartialDecoder<Value> {
    /// What a reading depends on. While this stays the same, so does the value.
    private struct Extent: Equatable {
        let step: Int
        /// Nil if there is no open string, or if it has to wait.
        var endOfString: Int?
    }

    private let text: GrowingText
    private let context: DecodingContext
    private let codec: Codec<Value>
    private var progress: ReadingProgress = ReadingProgress()
    /// The value that is being read, and its source. That only borrows its document, until `giveUpSource()`.
    private var input: (value: GrowingValue, source: Source)?
    private var failure: (any Error)?
    private var latest: Value?
    /// How many nodes `latest` was made from.
    private var shownNodes: Int = 0
    private var extent: Extent?
    /// The length that the text has to reach before it is read again.
    private var nextReading: Int = 0

    package init(_ settings: SmartDecodingSettings) {
        context = DecodingContext(settings)
        codec = context.catalog.codec()
        text = GrowingText(
            syntax: context.settings.inputSyntax, recordsRepairs: context.isHeard,
            canRead: context.test(for: Value.self))
    }

    deinit { giveUpSource() }

    /// A decoder that has come as far as this one, and goes on by itself.
    package func copy() -> PartialDecoder {
        let other: PartialDecoder = PartialDecoder(context.settings)
        // If the text is broken, that has been reported already.
        try? other.text.append(text.bytes)
        (other.failure, other.latest) = (failure, latest)
        other.followText()
        other.shownNodes = shownNodes
        return other
    }

    /// - Throws: `DecodingError` if the text can never become JSON, and from then on.
    package func append(_ piece: Bytes) throws {
        if let failure { throw failure }
        do { try text.append(piece) } catch { failure = DecodingError(unreadable: error) }
        followText()
        guard let failure else { return }
        DecodingContext(context.settings).report(failure: failure, of: Value.self)
        throw failure
    }

    /// The value so far. If that would lack something that has been shown, it is the last value again.
    package func value() -> Value? {
        guard let (value, source) = input, !isUnchanged(value), value.hasEnded || text.bytes.count >= nextReading else {
            return latest
        }
        (progress.continuedNodes, progress.repeatedWork) = ([], 0)
        takeInText(of: value)
        defer {
            progress.memo.sweep()
            lend(value, to: source, levels: value.openNodes.count)
            endReading(of: value, in: source.document)
        }
        var levels: Int = value.openNodes.count
        extent = Extent(step: value.lastStep)
        while value.nodeCount(levels: levels) >= max(1, shownNodes) {
            let hasString: Bool = value.endsInString && levels == value.openNodes.count
            lend(value, to: source, levels: levels)
            progress.openNodes = value.openNodes[..<levels]
            let result: Value? = read(source)
            if let waiting = progress.waitingNode, let level = progress.openNodes.firstIndex(of: waiting) {
                levels = level
            } else if hasString, result == nil || !progress.showsText {
                levels -= 1
            } else {
                guard result != nil else { break }
                (latest, shownNodes) = (result, source.document.count)
                progress.snapshots &+= 1
                if hasString { extent?.endOfString = value.endOfString }
                break
            }
        }
        return latest
    }

    /// What decoding the whole text gives, with its report.
    package func finish() throws -> Value {
        if let failure { throw failure }
        let isWhole: Bool = text.isWhole()
        followText()
        guard isWhole, let (value, source) = input else {
            return try DecodingContext(context.settings).decode(Value.self, from: .bytes(text.bytes))
        }
        (context.progress, progress.openNodes, source.repairs) = (progress, [], value.repairs)
        defer { context.progress = nil }
        context.memo = progress.memo
        context.reopen()
        return try context.run(Value.self, on: .custom { _ in source }) { root throws(ReadFailure) in
            try codec.read(at: root)
        }
    }

    private func isUnchanged(_ value: GrowingValue) -> Bool {
        guard let extent, extent.step == value.lastStep else { return false }
        return extent.endOfString == nil || extent.endOfString == value.endOfString
    }

    private func takeInText(of value: GrowingValue) {
        guard value.endsInString, let node = value.openNodes.last else { return }
        if progress.openText.place.node != node { progress.openText = OpenText() }
        progress.openText.append(value.openString(in: text.bytes, from: progress.openText.place.end))
        progress.openText.place = (node, value.endOfString)
    }

    /// Forgets which members of the open objects were read, since a later one may be read in their place. If the reading
    /// has had to go through many old values, as for a large set, the next waits for more text: so time stays linear.
    private func endReading(of value: GrowingValue, in document: Document) {
        let (free, valuesPerByte): (Int, Int) = (256, 2)
        var work: Int = progress.repeatedWork
        for node in value.openNodes where document[node].isContainer && !progress.continuedNodes.contains(node) {
            work += document[node].count
            guard document[node].kind == .object else { continue }
            for key in document.keys(of: node) { document.unmark(key + 1, as: [.read, .known]) }
        }
        nextReading = text.bytes.count + max(0, work - free) / valuesPerByte
    }

    /// One reading, of which nobody hears.
    private func read(_ source: Source) -> Value? {
        (context.progress, progress.waitingNode, progress.showsText) = (progress, nil, false)
        context.memo = progress.memo
        context.reopen()
        context.embedded.bytesLeft = Source.embeddedAllowance(forInputOf: source.document.byteCount)
        defer {
            context.releaseSource()
            context.catalog.endCall()
            for node in progress.openNodes where !source.missingKeys.isEmpty { source.missingKeys[node] = nil }
            (context.progress, context.finalError, context.isReporting) = (nil, nil, false)
        }
        return context.open {
            let root: Cursor = Cursor(source, node: 0, mode: context.tolerance)
            guard context.mayStart, let value = try? codec.read(at: root), context.finalError == nil else { return nil }
            return .some(value)
        }
    }

    // MARK: The source

    /// Points the source at the text as it is now. A decoder that a model has kept may use it at any time.
    private func followText() {
        if input?.value !== text.value {
            giveUpSource()
            (progress, shownNodes, extent, nextReading) = (ReadingProgress(), 0, nil, 0)
        }
        guard let value = text.value, value.nodeCount(levels: value.openNodes.count) > 0 else { return }
        if let source = input?.source {
            return lend(value, to: source, levels: value.openNodes.count)
        }
        let document: Document = value.seal(levels: value.openNodes.count, in: text.bytes)
        input = (value, Source((document, [:]), in: context))
    }

    private func lend(_ value: GrowingValue, to source: Source, levels: Int) {
        (source.document, source.knownPaths) = (value.seal(levels: levels, in: text.bytes), nil)
        (source.keyIndexes.wide, source.keyIndexes.narrow) = ([:], [:])
    }

    /// Gives the source a document of its own, which it can free and which outlives the text.
    private func giveUpSource() {
        guard let (value, source) = input.take() else { return }
        source.document = value.seal(levels: value.openNodes.count, in: text.bytes).copy()
    }
}
