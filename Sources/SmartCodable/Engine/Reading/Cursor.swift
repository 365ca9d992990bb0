/// A position in a document, and how to read there. It never moves, so it stays right for as long as anybody keeps it.
package struct Cursor {
    package struct Mode: OptionSet, Sendable {
        /// The high byte holds the policy, so that passing a mode on passes that on too at no cost.
        package let rawValue: UInt16

        package init(rawValue: UInt16) { self.rawValue = rawValue }

        package init(_ policy: Policy) { rawValue = UInt16(policy.rawValue) &<< 8 }

        /// Values are converted. Without it, reading is exactly Foundation's.
        package static var converts: Mode { Mode(rawValue: 1) }
        /// What cannot be read falls back, or is dropped.
        static var fallsBack: Mode { Mode(rawValue: 2) }
        /// Somewhere inside one of our models, where dates are guessed.
        static var insideModel: Mode { Mode(rawValue: 4) }
        /// Inside one of the passes over a plain type, which may be thrown away and made again.
        static var provisional: Mode { Mode(rawValue: 8) }
        /// The object here also belongs to an enclosing model, as it does for a flattened one.
        package static var sharesObject: Mode { Mode(rawValue: 16) }
        /// The value here may not be made of defaults alone, as that of a required field may not.
        static var required: Mode { Mode(rawValue: 32) }

        /// The value here is an element of a list. If it is a list too, it is a row, whose positions are columns.
        static var element: Mode { Mode(rawValue: 64) }

        /// In a validation, where an absent key takes its declared value although nothing else falls back.
        static var validates: Mode { Mode(rawValue: 128) }

        package var converts: Bool { contains(.converts) }
        var fillsAbsent: Bool { rawValue & (Mode.fallsBack.rawValue | Mode.validates.rawValue) != 0 }

        package static var tolerant: Mode { Mode(rawValue: converts.rawValue | fallsBack.rawValue) }
        /// What a value passes on to those inside it.
        static var inherited: Mode { Mode(rawValue: ~(sharesObject.rawValue | required.rawValue | element.rawValue)) }
    }

    package let source: Source
    private let position: UInt32
    package var mode: Mode

    @inline(__always)
    package init(_ source: Source, node: Int, mode: Mode) {
        (self.source, position, self.mode) = (source, UInt32(truncatingIfNeeded: node), mode)
    }

    package var node: Int { @inline(__always) get { Int(truncatingIfNeeded: position) } }
    package var document: Document { @inline(__always) get { source.document } }
    package var context: DecodingContext { @inline(__always) get { source.context } }
    package var entry: Entry { @inline(__always) get { source.document[node] } }
    package var kind: Entry.Kind { @inline(__always) get { entry.kind } }
    package var converts: Bool { @inline(__always) get { mode.converts } }
    package var fallsBack: Bool { @inline(__always) get { mode.contains(.fallsBack) } }
    /// Whether a value may be taken for one of another shape, as a string for the list that it spells.
    package var reshapes: Bool { converts && !policy.contains(.keepsShapes) }
    var policy: Policy { @inline(__always) get { Policy(rawValue: UInt8(truncatingIfNeeded: mode.rawValue &>> 8)) } }
    /// The number of the call, for another module, which would otherwise count a reference to the context.
    package var callNumber: Int { context.catalog.call }
    package var codingPath: [any CodingKey] { source.codingPath(to: node) }

    /// Lends the context without counting a reference: the source holds one.
    @inline(__always)
    func withContext<Result>(_ body: (DecodingContext) throws(ReadFailure) -> Result) throws(ReadFailure) -> Result {
        try Unmanaged.passUnretained(context)._withUnsafeGuaranteedRef { context in
            Swift.Result { () throws(ReadFailure) in try body(context) }
        }.get()
    }

    /// The cursor of a value inside this one.
    @inline(__always)
    package func at(_ node: Int) -> Cursor { Cursor(source, node: node, mode: mode.intersection(.inherited)) }

    @inline(__always)
    package func with(_ mode: Mode) -> Cursor { Cursor(source, node: node, mode: mode) }

    /// This position with tolerance, unless the call is strict.
    package var tolerant: Cursor { @inline(__always) get { with(mode.union(context.tolerance)) } }

    /// The failure for a value of the wrong kind.
    package var mismatch: ReadFailure { ReadFailure(kind == .null ? .null : .wrongType) }

    /// The container of this kind that is here or, as a conversion, inside the string that is here.
    @inline(__always)
    package func opening(_ wanted: Entry.Kind, as type: Any.Type) throws(ReadFailure) -> Cursor {
        if kind == wanted { return self }
        guard let inner = try embedded(wanted, as: type) else { throw mismatch }
        return inner
    }

    /// The JSON inside the string that is here, if it is of the wanted kind.
    @inline(never)
    func embedded(_ wanted: Entry.Kind, as type: Any.Type) throws(ReadFailure) -> Cursor? {
        if kind == .string, context.purpose.contains(.form) {
            // A form has no way to say that a container is empty, and its text is never JSON.
            return entry.count == 0 ? try standIn(wanted == .array ? [] : [:]) : nil
        }
        guard kind == .string, reshapes, let inner = try source.embedded(at: node), inner.document[0].kind == wanted
        else { return nil }
        note(.wrongType, expected: type, action: .converted)
        inner.noteRepairs()
        return Cursor(inner, node: 0, mode: mode)
    }

    /// How many members the object here has, or the one that was opened in the string here; nil if there is none.
    var memberCount: Int? {
        let object: Entry = context.embedded.sources[place]?.document[0] ?? entry
        return object.kind == .object ? object.count : nil
    }

    /// The cursor at the end of the dotted path that a call starts from. A string there is read as JSON.
    func following(_ path: String) throws(ReadFailure) -> Cursor {
        let steps: [String] = SmartPath(dotted: path).components.map { PathKey($0).stringValue }
        // The caller has chosen one member of each object, so the others are not unread.
        let (end, missing): (Cursor, String?) = walk(steps, style: .unchanged) { document.mark($0, as: .whole) }
        if let missing { throw ReadFailure(end.missingKeyError(PathKey(stringValue: missing))) }
        guard end.kind == .string, !steps.isEmpty, let inner = try source.embedded(at: end.node) else { return end }
        inner.noteRepairs()
        return Cursor(inner, node: 0, mode: mode)
    }

    /// The cursor of a value that the input lacks: under `key` in the object here, or else in place of this one.
    func standIn(_ json: SmartValue, under key: (any CodingKey)? = nil) throws(ReadFailure) -> Cursor {
        do {
            let other: Source = try Source(standIn: json, at: Source.Origin(source: source, node: node, key: key))
            return Cursor(other, node: 0, mode: mode.intersection(.inherited))
        } catch { throw context.end(with: error) }
    }

    /// Runs `body` on a value that the input does not have, in place of this one, and reports nothing of it.
    func pretending<Value>(_ json: SmartValue, _ body: (Cursor) -> Value?) -> Value? {
        guard let other = try? standIn(json) else { return nil }
        let checkpoint: DecodingContext.Checkpoint = context.checkpoint
        defer { context.rollBack(to: checkpoint) }
        return body(other.with(other.mode.union(.tolerant)))
    }
}
