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

    package init(_ settings: SmartDecodingSettings) {
        context = DecodingContext(settings)
        (text, codec) = (
            GrowingText(syntax: context.settings.inputSyntax, recordsRepairs: context.isHeard), context.catalog.codec()
        )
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
        guard let (value, source) = input, !isUnchanged(value) else { return latest }
        defer {
            progress.memo.sweep()
            lend(value, to: source, levels: value.openNodes.count, showsText: false)
        }
        var levels: Int = value.openNodes.count
        extent = Extent(step: value.lastStep)
        while value.nodeCount(levels: levels) >= max(1, shownNodes) {
            let hasString: Bool = value.endsInString && levels == value.openNodes.count
            lend(value, to: source, levels: levels, showsText: true)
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
            (progress, shownNodes, extent) = (ReadingProgress(), 0, nil)
        }
        guard let value = text.value, value.nodeCount(levels: value.openNodes.count) > 0 else { return }
        if let source = input?.source {
            return lend(value, to: source, levels: value.openNodes.count, showsText: false)
        }
        let document: Document = text.document(of: value, levels: value.openNodes.count, showsText: false)
        input = (value, Source((document, [:]), in: context))
    }

    private func lend(_ value: GrowingValue, to source: Source, levels: Int, showsText: Bool) {
        (source.document, source.knownPaths) = (text.document(of: value, levels: levels, showsText: showsText), nil)
        (source.keyIndexes.wide, source.keyIndexes.narrow) = ([:], [:])
    }

    /// Gives the source a document of its own, which it can free and which outlives the text.
    private func giveUpSource() {
        guard let (value, source) = input.take() else { return }
        source.document = text.document(of: value, levels: value.openNodes.count, showsText: false).copy()
    }
}
