/// The place in a stream where one value is written.
package struct Output {
    package let context: EncodingContext
    private let position: UInt32
    /// Somewhere inside one of our models, where dates count from 1970.
    package var isInsideModel: Bool
    /// The object here belongs to an enclosing model, whose properties win over entries with the same keys.
    var isShared: Bool = false

    @inline(__always)
    init(_ context: EncodingContext, node: Int, isInsideModel: Bool = false) {
        (self.context, position, self.isInsideModel) = (context, UInt32(truncatingIfNeeded: node), isInsideModel)
    }

    package var node: Int { @inline(__always) get { Int(truncatingIfNeeded: position) } }
    package var codingPath: [any CodingKey] { context.codingPath(to: node) }

    @inline(__always)
    func at(_ node: Int) -> Output { Output(context, node: node, isInsideModel: isInsideModel) }

    /// Ends the call if one more level would pass a limit, as it does for a model that holds itself.
    @inline(__always)
    package func checkRoom() throws {
        guard context.finalError == nil, context.stream.depth(of: node) <= Limits.depth, context.hasRoom() else {
            throw context.tooDeep(at: node)
        }
    }

    /// Runs `body`, which writes a class instance, unless that lies inside itself. The limit on nesting would end such a
    /// cycle too, but only after the instance had been written hundreds of times.
    @inline(__always)
    package func writing<Instance>(instance: Instance, _ body: () throws -> Void) throws {
        // The caller knows the type to be a class, so the value is one reference.
        try open(instance: unsafeBitCast(instance, to: UnsafeRawPointer.self))
        defer { context.openInstances.count &-= 1 }
        try body()
    }

    /// Hand-written code may stop at an instance that it has seen, so one repeat is allowed.
    private func open(instance: UnsafeRawPointer) throws {
        guard context.openInstances.contents.count(where: { $0 == instance }) < 2 else {
            throw context.end("Could not encode: a model may not hold itself, since JSON has no cycles.", at: node)
        }
        context.openInstances.append(instance)
    }

    /// Makes this an array or an object.
    @inline(__always)
    func open(as kind: JSONStream.Kind) {
        if _slowPath(context.stream.depth(of: node) >= Limits.depth) { context.tooDeep(at: node) }
        context.stream.open(node, as: kind)
    }

    /// Makes this an object whose members will be written with keys that the caller knows to be distinct.
    /// - Returns: The offset in the text at which they will begin.
    @inline(__always) @discardableResult
    package func openWithDistinctKeys() throws -> Int {
        try checkRoom()
        open(as: .object)
        context.stream.expectDistinctKeys(in: node)
        return context.stream.writer.output.count
    }

    /// Writes a value to the node that `add` makes inside this container, and takes it back if that throws.
    @inline(__always)
    func writing(_ add: () -> Int, _ body: (Output) throws -> Void) throws {
        let mark: JSONStream.Mark = context.stream.mark(in: node)
        do { try body(at(add())) } catch {
            context.withdraw(to: mark, after: error)
            throw error
        }
    }

    /// The same, but a value that declines to be written is left out.
    @inline(__always)
    func writingUnlessOmitted(_ add: () -> Int, _ body: (Output) throws -> Void) throws {
        do { try writing(add, body) } catch is Omission {}
    }

    // MARK: Scalars

    package func writeNull() {
        context.stream.claim(node)
        context.stream.writer.writeNull()
    }

    @inline(__always)
    func write(scalar value: some Token) throws {
        guard value.isWritable else { return try write(nonFinite: value.nonFinite) }
        context.stream.claim(node)
        value.write(to: &context.stream.writer)
    }

    @inline(never)
    private func write(nonFinite value: Double) throws {
        guard case .convertToString(let up, let down, let nan) = context.settings.nonConformingFloatEncodingStrategy
        else {
            let place: String = node == 0 ? "the value" : "\(SmartPath(codingPath))"
            let reason: String =
                "JSON has no NaN or infinity, but \(place) is \(value). A float strategy can say what to write."
            throw EncodingError.invalidValue(
                value, EncodingError.Context(codingPath: codingPath, debugDescription: reason))
        }
        try write(scalar: value.isNaN ? nan : value > 0 ? up : down)
    }

    // MARK: Values whose shape is known only at run time

    /// Writes an object whose keys are data: they are distinct, and no strategy changes them.
    package func write<Value>(
        members: some Sequence<(key: String, value: Value)>, _ write: (Value, Output) throws -> Void
    )
        throws
    {
        try openWithDistinctKeys()
        for (key, value) in members { try self.write(member: key) { try write(value, $0) } }
    }

    /// Writes one member, after `openWithDistinctKeys()`.
    package func write(member key: String, _ write: (Output) throws -> Void) throws {
        try writingUnlessOmitted(
            { context.stream.addMarkedMember(to: node, key: key, mark: isShared ? .space : nil) }, write)
    }

    @inline(__always)
    func write(member key: KeyLiterals.Literal, _ write: (Output) throws -> Void) throws {
        try writingUnlessOmitted(
            { context.stream.addValue(in: node, ofKeyAt: context.stream.beginMember(of: node, literal: key)) }, write)
    }

    package func write<Value>(elements: [Value], _ write: (Value, Output) throws -> Void) throws {
        try checkRoom()
        open(as: .array)
        for element in elements {
            func add() -> Int { context.stream.addElement(to: node) }
            try writingUnlessOmitted(add) { try write(element, $0) }
        }
    }

    package func write(_ value: SmartValue) throws {
        switch value {
        case .null: writeNull()
        case .bool(let flag): try write(scalar: flag)
        case .number(let number): try write(scalar: number)
        case .string(let text): try write(scalar: text)
        case .array(let elements): try write(elements: elements) { try $1.write($0) }
        case .object(let members): try write(members: members) { try $1.write($0) }
        }
    }

    /// Writes whatever an `Any` holds. What is neither JSON nor of a type that has a codec becomes null.
    func write(any value: Any) throws {
        switch NativeValue(value) {
        case .json(let tree): try write(tree)
        case .array(let elements): try write(elements: elements) { try $1.write(any: $0) }
        case .object(let members): try write(members: members) { try $1.write(any: $0) }
        case .other(let other):
            let codec: AnyCodec = context.catalog.anyCodec(for: type(of: other))
            if codec.isUntyped { writeNull() } else { try codec.write(any: other, to: self) }
        }
    }
}

/// Thrown by a value that is to be left out of its array or object, as `Convertible` leaves out nil.
package struct Omission: Error {
    package init() {}
}
