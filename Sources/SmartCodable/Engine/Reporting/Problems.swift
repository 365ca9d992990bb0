extension DecodingContext {
    var gathersProblems: Bool { @inline(__always) get { purpose.contains(.problems) } }

    /// Whether a search for problems has found one since the checkpoint.
    @inline(__always)
    func hasProblems(since start: Checkpoint) -> Bool {
        gathersProblems && journal.events[start.events...].contains { !$0.isNote }
    }

    /// The problems of the value at `root`, in the order of the document; one more than `limit` if there are more.
    func problems(of codec: AnyCodec, at root: Cursor, limit: Int) throws(ReadFailure) -> [SmartDiagnostic] {
        for key in root.document.repeatedKeys {
            root.at(key + 1).note(.brokenRule, expected: Any.self, action: .refused, detail: "The key is repeated")
        }
        do { _ = try codec.readAny(at: root, over: nil) } catch {
            guard finalError == nil else { throw error }
            root.note(error, codec, .refused)
        }

        var builder: ReportBuilder = ReportBuilder(level: .verbose, showsValues: settings.showsValues)
        let refusals: [Event] = causes(among: journal.events, in: root.document).prefix(limit + 1).map { cause in
            var event: Event = cause
            // What a model's own `validate()` has thrown is meant for the sender.
            if event.action == .failedModel, let remarks = event.remarks, !(remarks.error is DecodingError) {
                event.remarks = Event.Remarks(detail: remarks.detail)
            }
            event.action = .refused
            return event
        }
        builder.add(refusals)
        journal.events = []
        return builder.report(of: codec.type).diagnostics
    }

    /// The faults, each once, and without those of values that have failed only because of something inside them.
    private func causes(among events: [Event], in document: Document) -> [Event] {
        struct Place: Hashable {
            let node: Int
            let absentKeys: [String]
        }
        var seen: Set<Place> = []
        let faults: [(event: Event, place: Place)] = events.compactMap { event in
            let origin: Source.Origin? = sequence(first: event.source.origin) { $0?.source.origin }.reduce(nil) {
                $1 ?? $0
            }
            let keys: [String] = [origin?.key?.stringValue, event.absentKey].compactMap { $0 } + event.absentKeys
            let place: Place = Place(node: origin?.node ?? event.node, absentKeys: keys)
            // A string that holds JSON is wrong as a whole.
            guard !event.isNote, origin == nil || document[place.node].kind != .string, seen.insert(place).inserted
            else { return nil }
            return (event, place)
        }.sorted {
            ($0.place.node, $0.place.absentKeys.isEmpty ? 0 : 1) < ($1.place.node, $1.place.absentKeys.isEmpty ? 0 : 1)
        }
        let causes: [(event: Event, place: Place)] = faults.indices.filter { position in
            let (event, place): (Event, Place) = faults[position]
            return !place.absentKeys.isEmpty || event.kind == .unreadKey || position + 1 == faults.count
                || faults[position + 1].place.node >= document.node(after: place.node)
        }.map { faults[$0] }
        // A key is found to be missing at the end of its object, and an inner object ends first.
        func order(_ place: Place) -> (Int, Int) {
            place.absentKeys.isEmpty ? (place.node, 1) : (document.node(after: place.node), -place.node)
        }
        return causes.sorted { order($0.place) < order($1.place) }.map(\.event)
    }
}
