/// Reads the fields of one object, one after another, for the code that `@SmartModel` writes. Not for direct use.
///
/// One walk over the object has found each field's value. A value that simply fits is taken at once, and everything
/// else goes to the engine as a `Property`.
public final class _SmartReader {
    let fields: DeclaredFields
    /// For each field the node of its value, or 0. All are 0 under another decoder.
    private let nodes: UnsafeMutablePointer<UInt32>
    /// The field that is read next.
    @exclusivity(unchecked) private var position: Int = 0
    /// Whoever opens the reader keeps the source alive. It is nil under another decoder.
    @exclusivity(unchecked) private var source: Unmanaged<Source>?
    @exclusivity(unchecked) private var document: Document?
    @exclusivity(unchecked) private var object: Int = 0
    @exclusivity(unchecked) private var mode: Cursor.Mode = []
    @exclusivity(unchecked) private var style: KeyStyle = .unchanged
    /// The walk has seen every key that an indexed field could have.
    @exclusivity(unchecked) private var isWalkComplete: Bool = false
    /// Nobody hears of a field that is absent or null, and it has no other value to take than the one that it has.
    @exclusivity(unchecked) private var absenceChangesNothing: Bool = false

    /// A coding path has to hold other keys than the document's.
    @exclusivity(unchecked) private var renamesKeys: Bool = false

    /// What only a few reads need.
    final class Extras {
        /// In an update, the model that is being updated.
        var current: Any?
        /// Gives the instance that has the initial values, if the declarations do not.
        var makeFresh: (() -> Any?)?
        lazy var fresh: Any? = makeFresh?()
        var foreign: ForeignReader?
        /// Keeps the source alive for a reader that was made from a decoder.
        var decoder: ValueDecoder?
    }

    @exclusivity(unchecked) private var extras: Extras?

    init(_ fields: DeclaredFields) {
        self.fields = fields
        nodes = .allocate(capacity: fields.fields.count)
        nodes.initialize(repeating: 0, count: fields.fields.count)
    }

    deinit { nodes.deallocate() }

    /// Opens the object of a decoder, to read the fields that `type` declares itself.
    public convenience init(_ decoder: any Decoder, fieldsOf type: any SmartDeclaredModel.Type) throws {
        let extras: Extras = Extras()
        guard let ours = try ValueDecoder(decoder)?.openingObject() else {
            let foreign: ForeignReader = try ForeignReader(decoder)
            self.init(CodableCatalog.of(foreign.context).fields(of: type, mapped: nil))
            (extras.foreign, self.extras) = (foreign, extras)
            return
        }
        let (context, owner): (DecodingContext, CodableType?) = (ours.cursor.context, ours.owner?.takeUnretainedValue())
        self.init(CodableCatalog.of(context).fields(of: type, mapped: owner?.table?.takeUnretainedValue()))
        extras.decoder = ours
        if let owner, owner.hasInitialValues, fields.table.hasOwnInit || owner.type != type {
            extras.makeFresh = { owner.initial(in: context.frame)?.anyModel }
        }
        if ours.flags.contains(.recordsKeys) {
            extras.current = context.frame.current?.anyModel
            // These fields need no second look, since the table describes them.
            for stored in TypeLayout.of(type)?.fields ?? [] where stored.owner == type && !stored.name.contains("$") {
                context.frame.wasGiven[stored.position] = true
            }
        }
        open(ours.cursor.insideModel, extras: extras)
    }

    /// Walks the object at `cursor`, whose source the caller keeps alive until the last field has been read.
    @inline(__always)
    func open(_ cursor: Cursor, extras: Extras?) {
        let (context, document, count): (DecodingContext, Document, Int) = (
            cursor.context, cursor.document, fields.slots.count
        )
        (source, self.document, object, mode, position) = (
            .passUnretained(cursor.source), document, cursor.node, cursor.mode, 0
        )
        if extras != nil || self.extras != nil { self.extras = extras }
        style = fields.style ?? context.settings.keyStyle
        fields.prepareIndex(for: style)
        renamesKeys = fields.mapped != nil || (style != .unchanged && fields.style == nil)
        for position in 0..<count { nodes[position] = 0 }
        document.mark(object, as: .opened)
        let isRegular: Bool = cursor.entry.flags.isEmpty
        let found: Int = isRegular ? fields.index.locate(in: object, of: document, nodes: nodes) : 0
        context.membersFound &+= found
        isWalkComplete = isRegular && (style == .unchanged || found == cursor.entry.count)
        absenceChangesNothing =
            !context.isReporting && cursor.fallsBack && extras?.current == nil && extras?.makeFresh == nil
        // An update reads each value on top of the current one, so no value simply fits. A report of unread keys has
        // to know of a field's other keys too, which only the search marks.
        if extras?.current != nil || context.settings.reportsUnreadKeys {
            for position in 0..<count { nodes[position] = 0 }
            isWalkComplete = false
        }
    }

    /// Lets go of the models that `open` was given.
    func close() { extras = nil }

    private var cursor: Cursor {
        @inline(__always) get { Cursor(source.unsafelyUnwrapped.takeUnretainedValue(), node: object, mode: mode) }
    }

    /// Moves on to the next field, and returns the node of its value, or 0.
    @inline(__always)
    private func advance() -> Int {
        precondition(position < fields.slots.count, "The model reads more fields than its table has.")
        position &+= 1
        return Int(nodes[position &- 1])
    }

    /// Whether the present field is known to be absent or null, with nothing more to be done about that.
    @inline(__always)
    private func isSimplyAbsent(_ node: Int) -> Bool {
        guard absenceChangesNothing, fields.slots[unchecked: position &- 1].isIndexed else { return false }
        return node == 0 ? isWalkComplete : document.unsafelyUnwrapped[node].kind == .null
    }

    // MARK: Scalars

    @inline(__always)
    private func exact<Value: Scalar>(_ node: Int) -> Value? {
        node == 0 ? nil : Value.exact(in: document.unsafelyUnwrapped, at: node)
    }

    @inline(__always)
    private func scalar<Value: Scalar>() throws -> Value {
        let node: Int = advance()
        return try exact(node) ?? property(node, initial: { nil })
    }

    @inline(__always)
    private func scalar<Value: Scalar>(into value: inout Value) throws {
        let node: Int = advance()
        if let sent: Value = exact(node) {
            value = sent
            return
        }
        if !isSimplyAbsent(node) { try convert(node, into: &value) }
    }

    /// A scalar that does not simply fit most often only needs converting.
    @inline(never)
    private func convert<Value: Scalar>(_ node: Int, into value: inout Value) throws {
        var failure: ReadFailure?
        do {
            if node != 0 {
                value = try Value.read(at: cursor.at(node))
                return
            }
        } catch { failure = error }
        value = try property(node, failure: failure, initial: { [value] in value })
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>() throws -> Value? {
        let node: Int = advance()
        if let sent: Value = exact(node) { return sent }
        return isSimplyAbsent(node) ? nil : try anyProperty(node, initial: { nil })
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>(into value: inout Value?) throws {
        let node: Int = advance()
        if let sent: Value = exact(node) {
            value = sent
            return
        }
        if value != nil || !isSimplyAbsent(node) {
            value = try anyProperty(node, initial: { [value] in .some(value) })
        }
    }

    /// Reads a field that has no initial value.
    public func read() throws -> Int { try scalar() }
    /// Reads a field that has no initial value.
    public func read() throws -> String { try scalar() }
    /// Reads a field that has no initial value.
    public func read() throws -> Bool { try scalar() }
    /// Reads a field that has no initial value.
    public func read() throws -> Double { try scalar() }
    /// Reads an optional field that has no initial value.
    public func read() throws -> Int? { try optionalScalar() }
    /// Reads an optional field that has no initial value.
    public func read() throws -> String? { try optionalScalar() }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Int) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout String) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Bool) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Double) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Int?) throws { try optionalScalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout String?) throws { try optionalScalar(into: &value) }

    // MARK: Any type

    /// Reads a field that has no initial value.
    public func read<Value>() throws -> Value {
        let node: Int = advance()
        return try codec(for: Value.self)._withUnsafeGuaranteedRef { codec in
            codec.isOptional && isSimplyAbsent(node) ? try codec.noneOrFail() : try value(node) { nil }
        }
    }

    /// Reads a field whose initial value is made only if it is needed.
    public func read<Value>(default initial: @autoclosure () -> Value) throws -> Value {
        try value(advance()) { .some(initial()) }
    }

    /// Reads a field that holds its initial value.
    public func read<Value>(into value: inout Value) throws {
        let node: Int = advance()
        if isSimplyAbsent(node), codec(for: Value.self)._withUnsafeGuaranteedRef({ $0.isNone(value) }) { return }
        value = try self.value(node) { .some(value) }
    }

    /// Passes over a field that is only written.
    public func skip() { _ = advance() }

    @inline(__always)
    private func codec<Value>(for type: Value.Type) -> Unmanaged<Codec<Value>> { fields.codec(at: position &- 1) }

    @inline(__always)
    private func value<Value>(_ node: Int, initial: () -> Value?) throws -> Value {
        guard node != 0, document.unsafelyUnwrapped[node].kind != .null, !renamesKeys
        else { return try anyProperty(node, initial: initial) }
        return try source.unsafelyUnwrapped._withUnsafeGuaranteedRef { source in
            try codec(for: Value.self)._withUnsafeGuaranteedRef { codec in
                do throws(ReadFailure) {
                    let inner: Cursor.Mode = mode.intersection(.inherited).union(fields.fieldMode)
                    return try codec.read(at: Cursor(source, node: node, mode: inner))
                } catch {
                    return try anyProperty(node, failure: error, initial: initial)
                }
            }
        }
    }

    @inline(never)
    private func anyProperty<Value>(_ node: Int, failure: ReadFailure? = nil, initial: () -> Value?) throws -> Value {
        try property(node, failure: failure, initial: initial)
    }

    /// Hands the present field to the engine. `node` is what the walk found, and `failure` why it would not do.
    @inline(never)
    private func property<Value>(_ node: Int, failure: ReadFailure? = nil, initial: () -> Value?) throws -> Value {
        let (position, codec): (Int, Codec<Value>) = (position - 1, codec(for: Value.self).takeUnretainedValue())
        if let foreign = extras?.foreign {
            return try foreign.value(of: fields.fields[position], by: codec, initial: initial)
        }
        func declared(_ origin: Declared) -> Value? {
            guard origin != .wrapper else { return nil }
            guard let model = origin == .initial ? extras?.fresh : extras?.current else {
                return origin == .initial ? initial() : nil
            }
            return fields.table.entries[position].value(model).flatMap { $0 as? Value }
        }
        var property: Property = Property(fields.fields[position], in: cursor)
        (property.node, property.isUpdating) = (node, extras?.current != nil)
        property.isAliased = renamesKeys || style != .unchanged || property.isUpdating || property.field.ownsKey
        if codec.takesProperty {
            codec.describe(&property.field, declared: codec.traits.contains(.hasArguments) ? declared(.initial) : nil)
        }
        if !fields.slots[unchecked: position].isIndexed || (node == 0 && !isWalkComplete) {
            property.locate(style: style)
        }
        if property.node == node { property.failure = failure }
        do {
            return codec.takesProperty
                ? try codec.read(property, declared: declared) : try property.value(by: codec, declared: declared)
        } catch {
            // A model that is only declared says which field it lacks. One that adopts a protocol fails as Codable has it.
            let failure: ReadFailure =
                fields.table.mappable == nil ? property.modelFailure(.incomplete, after: error, codec) : error
            throw property.error(for: failure, expected: codec.shownType)
        }
    }
}
