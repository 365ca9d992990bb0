/// Reads the fields of one object, one after another, for the code that the macros write. Not for direct use.
///
/// It has no rule of its own. The overloads let the compiler pick the shortest way for each field's type.
public struct _SmartReader {
    /// Set if the object has been read in one pass. It lies on the stack of the codec that is making the model.
    private let scanned: UnsafeMutablePointer<ScannedObject>?
    /// Set if the object has been indexed. Counting a reference for each field would cost as much as reading it.
    private let ours: Unmanaged<ObjectReader>?
    /// Keeps that reader alive, and its pool from handing it out again. Otherwise it is a `FieldSource`.
    private let held: AnyObject?

    private var source: FieldSource? { ours == nil ? held.map { unsafeDowncast($0, to: FieldSource.self) } : nil }
    private var foreign: ForeignReader? { source as? ForeignReader }

    @inline(__always)
    init(_ object: UnsafeMutablePointer<ScannedObject>) { (scanned, ours, held) = (object, nil, nil) }

    @inline(__always)
    init(_ reader: consuming ObjectReader) {
        (scanned, ours) = (nil, .passUnretained(reader))
        held = reader
    }

    init(_ reader: FieldSource) { (scanned, ours, held) = (nil, nil, reader) }

    init(_ table: BoundTable, at cursor: Cursor, over current: Any?, flags: ObjectReader.Flags) throws(ReadFailure) {
        self.init(
            table.isUnion
                ? try table.caseReader(at: cursor, over: current, flags: flags)
                : current == nil
                    ? try table.reader(at: cursor, flags: flags)
                    : try table.reader(at: cursor, over: current, flags: flags))
    }

    /// Opens the object of a decoder, to read the fields that `type` declares itself.
    public init(_ decoder: any Decoder, of type: Any.Type, _ describe: @autoclosure () -> _SmartTable) throws {
        if let object = exactly(decoder, as: ScannedDecoder.self)?.object {
            object.pointee.begin(type)
            self.init(object)
            return
        }
        guard let decoder = ValueDecoder(decoder) else {
            self.init(try ForeignReader(decoder, of: type) { describe().table })
            return
        }
        let context: DecodingContext = decoder.cursor.context
        let table: BoundTable = context.scope.takeUnretainedValue().table(of: type, in: decoder.owner).part(
            of: type, in: context
        ) {
            describe().table
        }
        let current: Any? = context.frames.isEmpty && decoder.flags.isEmpty ? nil : decoder.handOver(to: type)
        do { try self.init(table, at: table.entering(decoder.cursor), over: current, flags: []) } catch {
            throw decoder.cursor.error(for: error, expected: [String: Any].self)
        }
    }

    /// The number of the union's case.
    public var caseNumber: Int {
        scanned?.pointee.caseNumber ?? ours?._withUnsafeGuaranteedRef { $0.table }?._withUnsafeGuaranteedRef {
            $0.caseNumber
        } ?? source?.caseNumber ?? -1
    }

    /// The union's tag as it was sent, or `""`.
    public var tag: String {
        guard let ours = ours?.takeUnretainedValue(), let union = ours.table?.takeUnretainedValue().model else {
            return source?.tag ?? ""
        }
        return union.take(union.table.union?.tagKey, in: ours.cursor).flatMap { ours.cursor.at($0).tag } ?? ""
    }

    /// Reads a union whose tag is no member. Under another library's decoder it is read from the tree of its value.
    public static func union<Union: _SmartDirect & Decodable>(from decoder: any Decoder) throws -> Union {
        if let ours = ValueDecoder(decoder) { return try ours.decode(Union.self) }
        return try ForeignReader.read(
            from: decoder, as: Field(name: ""), formats: ThreadState.formats(at: decoder.codingPath))
    }

    /// The value of the next field of a scanned object.
    @inline(__always)
    private func take<Value>(from object: UnsafeMutablePointer<ScannedObject>, initial: () -> Value?) throws -> Value {
        guard let place = object.pointee.take() else { return try object.pointee.other(initial: initial) }
        return place.assumingMemoryBound(to: Value.self).move()
    }

    @inline(never)
    private func foreignValue<Value>(initial: () -> Value?) throws -> Value {
        try source.unsafelyUnwrapped.nextValue(initial: initial)
    }

    // MARK: Scalars

    @inline(__always)
    private func scalar<Value: Scalar>() throws -> Value {
        guard let scanned else { return try indexedScalar() }
        return try take(from: scanned) { nil }
    }

    @inline(__always)
    private func scalar<Value: Scalar>(into value: inout Value) throws {
        guard let scanned else { return try indexedScalar(into: &value) }
        if let place = scanned.pointee.take() {
            value = place.assumingMemoryBound(to: Value.self).move()
        } else if !scanned.pointee.isSimplyLeft {
            value = try scanned.pointee.other { [value] in value }
        }
    }

    @inline(__always)
    private func optionalScalar<Value: Scalar>(initial: Value??) throws -> Value? {
        guard let scanned else { return try indexedOptionalScalar(initial: initial) }
        if let place = scanned.pointee.take() { return place.assumingMemoryBound(to: Value?.self).move() }
        if case .some(.some) = initial {} else if scanned.pointee.isSimplyAbsent { return nil }
        return try scanned.pointee.other { initial }
    }

    @inline(never)
    private func indexedScalar<Value: Scalar>() throws -> Value {
        guard let ours else { return try foreignValue { nil } }
        return try ours._withUnsafeGuaranteedRef { ours in
            let node: Int = ours.advance()
            return try ours.exact(node) ?? ours.unusual(node) { nil }
        }
    }

    @inline(never)
    private func indexedScalar<Value: Scalar>(into value: inout Value) throws {
        guard let ours else {
            value = try foreignValue { [value] in value }
            return
        }
        try ours._withUnsafeGuaranteedRef { ours in
            let node: Int = ours.advance()
            if let sent: Value = ours.exact(node) {
                value = sent
                return
            }
            if !ours.isSimplyAbsent(node) { try convert(node, into: &value, by: ours) }
        }
    }

    /// A scalar that does not simply fit most often only needs converting.
    @inline(never)
    private func convert<Value: Scalar>(_ node: Int, into value: inout Value, by ours: ObjectReader) throws {
        var failure: ReadFailure?
        do {
            if node != 0 {
                value = try Value.read(at: ours.cursor.at(node))
                return
            }
        } catch { failure = error }
        value = try ours.unusual(node, failure: failure) { [value] in value }
    }

    @inline(never)
    private func indexedOptionalScalar<Value: Scalar>(initial: Value??) throws -> Value? {
        guard let ours else { return try foreignValue { initial } }
        return try ours._withUnsafeGuaranteedRef { ours in
            let node: Int = ours.advance()
            if let sent: Value = ours.exact(node) { return sent }
            if case .some(.some) = initial {} else if ours.isSimplyAbsent(node) { return nil }
            return try unusual(node, by: ours) { initial }
        }
    }

    /// Is not specialised, since each copy of the fallback function is large.
    @inline(never) @_semantics("optimize.sil.specialize.generic.never")
    private func unusual<Value>(_ node: Int, by ours: ObjectReader, initial: () -> Value?) throws -> Value {
        try ours.unusual(node, initial: initial)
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
    public func readOptional() throws -> Int? { try optionalScalar(initial: nil) }
    /// Reads an optional field that has no initial value.
    public func readOptional() throws -> String? { try optionalScalar(initial: nil) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Int) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout String) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Bool) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Double) throws { try scalar(into: &value) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout Int?) throws { value = try optionalScalar(initial: .some(value)) }
    /// Reads a field that holds its initial value.
    public func read(into value: inout String?) throws { value = try optionalScalar(initial: .some(value)) }

    // MARK: Any type

    /// Reads a field that has no initial value.
    public func read<Value>() throws -> Value { try value { nil } }

    /// Reads an optional field that has no initial value.
    @inlinable public func readOptional<Wrapped>() throws -> Wrapped? { passesAbsentField() ? nil : try readAny() }

    /// Reads a field that holds its initial value.
    @inlinable public func read<Value>(into value: inout Value) throws { try readAny(into: &value) }

    /// Reads an optional field that holds its initial value.
    @inlinable public func read<Wrapped>(into value: inout Wrapped?) throws {
        if value != nil || !passesAbsentField() { try readAny(into: &value) }
    }

    /// Moves on if the next field is absent or null, with nothing more to be done about that.
    @usableFromInline func passesAbsentField() -> Bool {
        scanned?.pointee.passesAbsentField() ?? ours?._withUnsafeGuaranteedRef { ours in
            if ours.isSimplyAbsent(ours.advance()) { return true }
            ours.next &-= 1
            return false
        } ?? false
    }

    // A field that is ignored or has a transformer may be of a protocol type. The compiler would then pick the overload
    // for a type that converts to it, or pass the value as its dynamic type, and neither is the type that the table has.
    // The next three have no overloads, and a generic parameter that appears twice is never opened.

    /// Reads a field of any type that has no initial value.
    public func readAny<Value>() throws -> Value { try value { nil } }

    /// Reads a field of any type that holds its initial value.
    public func readAny<Value>(into value: inout Value, as type: Value.Type? = nil) throws {
        guard let scanned else { return try readIndexed(into: &value) }
        if let place = scanned.pointee.take() {
            // The calls that move several values copy whole strides, and the next property may lie within this one's.
            withUnsafeMutablePointer(to: &value) { $0.pointee = place.assumingMemoryBound(to: Value.self).move() }
        } else if !scanned.pointee.keepsInitial {
            try readOther(into: &value, from: scanned)
        }
    }

    @inline(never)
    private func readOther<Value>(into value: inout Value, from object: UnsafeMutablePointer<ScannedObject>) throws {
        value = try object.pointee.other { .some(value) }
    }

    @inline(never)
    private func readIndexed<Value>(into value: inout Value) throws { value = try self.value { .some(value) } }

    /// Reads a field whose initial value is made only if it is needed.
    public func readAny<Value>(default initial: @autoclosure () -> Value) throws -> Value {
        try value { .some(initial()) }
    }

    @inline(__always)
    private func value<Value>(initial: () -> Value?) throws -> Value {
        if let scanned { return try take(from: scanned, initial: initial) }
        return try indexedValue(initial: initial)
    }

    @inline(never)
    private func indexedValue<Value>(initial: () -> Value?) throws -> Value {
        guard let ours else { return try foreignValue(initial: initial) }
        return try ours._withUnsafeGuaranteedRef { try $0.value($0.advance(), initial: initial) }
    }

    /// Runs the hooks of a model whose `init(from:)` was called by another decoder, or by hand. Our own decoder runs them
    /// itself, once the whole model has been read.
    public func finish<Model: SmartDeclaredModel>(_ model: inout Model, from decoder: any Decoder) throws {
        let table: BoundTable? = ours?.takeUnretainedValue().table?.takeUnretainedValue() ?? foreign?.table
        guard let own = table.map({ $0.caseNumber < 0 ? $0 : $0.model })?.table,
            own.didFinishMapping != nil || own.validate != nil
        else { return }
        if let owner = ValueDecoder(decoder)?.owner?.takeUnretainedValue(),
            Runtime.isKind(owner.table.type, of: Model.self)
        {
            return
        }
        // Of a line of classes, the last that a macro declares runs them.
        guard type(of: model) == Model.self || type(of: model)._smartTable().table.type == Model.self else { return }
        do {
            try withUnsafeMutablePointer(to: &model) { model in
                _ = own.didFinishMapping?(model)
                try own.validate?(model)
            }
        } catch {
            throw DecodingError(refusing: Model.self, because: error, at: decoder.codingPath)
        }
    }

    /// The same for a class, whose initializer cannot pass `self` as `inout`.
    public func finish<Model: SmartDeclaredModel & AnyObject>(_ model: Model, from decoder: any Decoder) throws {
        guard scanned == nil else { return }
        var model: Model = model
        try finish(&model, from: decoder)
    }

    /// Passes over a field that is only written.
    public func skip() {
        _ = scanned?.pointee.take()
        _ = ours?.takeUnretainedValue().advance()
        foreign?.skip()
    }

    // MARK: Wrappers

    /// A call of a keyed container's `decode`, made where the compiler knows the type and so picks its overload.
    public typealias Decode<Value> = (KeyedDecodingContainer<_SmartKey>, Value.Type, _SmartKey) throws -> Value

    /// Reads a wrapper that has no initial value. What its own overload makes of a missing key serves as one.
    public func read<Value>(by decode: Decode<Value>) throws -> Value {
        if let sent = try foreign?.nextWrapper(by: decode) { return sent }
        return try value {
            let object: Cursor? = (scanned?.pointee.reader ?? ours?.takeUnretainedValue())?.cursor
            guard !(Value.self is any FieldWrapper.Type), let empty = try? object?.standIn([:]) else { return nil }
            return try? decode(
                ValueDecoder(empty.with([])).container(keyedBy: _SmartKey.self), Value.self, _SmartKey(stringValue: ""))
        }
    }

    /// Reads a wrapper that holds its initial value.
    public func read<Value>(into value: inout Value, by decode: Decode<Value>) throws {
        if let sent = try foreign?.nextWrapper(by: decode) { value = sent } else { try readAny(into: &value) }
    }
}

extension Catalog {
    /// The table of the model that a declared type is being coded as: that of `owner`, if that is the type or one of its
    /// subclasses. Hand-written code may also hand its coder to an unrelated type, which then goes by its own.
    @inline(__always)
    func table(of type: Any.Type, in owner: Unmanaged<BoundTable>?) -> BoundTable {
        if let owner = owner?.takeUnretainedValue(),
            owner.table.type == type || owner.knownPart(of: type) != nil || Runtime.isKind(owner.table.type, of: type)
        {
            return owner
        }
        return anyCodec(for: type).table ?? BoundTable(ModelTable(type))
    }
}

extension ValueDecoder {
    /// Tells the model's frame that the properties of `type` are looked after, and gives its value in an update.
    @inline(never)
    fileprivate func handOver(to type: Any.Type) -> Any? {
        let frame: Frame = cursor.context.frame
        if let (position, value) = currentField(of: type),
            frame.current.map({ Runtime.isKind($0.modelType, of: type) }) == false
        {
            frame.wasGiven[position] = true
            return value
        }
        if flags.contains(.recordsKeys),
            owner.map({ Runtime.isKind($0.takeUnretainedValue().table.type, of: type) }) == true
        {
            for stored in TypeLayout.of(type)?.fields ?? [] where stored.owner == type && !stored.name.contains("$") {
                frame.wasGiven[stored.position] = true
            }
        }
        guard let current = frame.current, Runtime.isKind(current.modelType, of: type),
            flags.contains(.updating) || frame.object?.place == cursor.place
        else { return nil }
        return current.anyModel
    }
}
