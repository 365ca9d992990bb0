/// A value that is written as one token.
protocol Token {
    /// False for NaN and infinity.
    var isWritable: Bool { get }
    /// The value, if it is not writable.
    var nonFinite: Double { get }
    func write(to writer: inout JSONWriter)
}

extension Token {
    var isWritable: Bool { true }
    var nonFinite: Double { .nan }
}

/// A boolean, string or number, which most often needs no conversion at all.
protocol Scalar: Token, SmartPatchable, Defaultable {
    /// The value at `node`, if it is of this very kind and simply fits.
    static func exact(in document: Document, at node: Int) -> Self?
    /// The value at `cursor`, as it is or converted. As a requirement, it is compiled for each type.
    static func read(at cursor: Cursor) throws(ReadFailure) -> Self
    /// The same, but another codec takes over whatever does not simply fit.
    static func read(at cursor: Cursor, otherwise: Codec<Self>) throws(ReadFailure) -> Self

    /// Stores a number that has no `PlainType`, if it simply fits. After false the caller has to move the scanner back.
    static func take(from scanner: inout JSONScanner, into slot: UnsafeMutableRawPointer) -> Bool

    /// Writes the present field of an object. False, having written nothing, if the value is not writable.
    func write(by writer: ObjectWriter) -> Bool

    // Lists are handled whole by these, since generic code would look several types up for each one.

    /// The array at `node`, if no element needs a second look.
    static func exactArray(in document: Document, at node: Int) -> [Self]?
    static func move(_ run: Gathered.Run, toListAt slot: UnsafeMutableRawPointer)
    /// False, having written nothing, if a value is not writable.
    static func write(_ values: [Self], to output: Output) -> Bool
}

extension Scalar {
    @inline(__always)
    static func read(at cursor: Cursor) throws(ReadFailure) -> Self {
        if let value = exact(in: cursor.document, at: cursor.node) { return value }
        return try cursor.convert()
    }

    @inline(__always)
    static func read(at cursor: Cursor, otherwise: Codec<Self>) throws(ReadFailure) -> Self {
        if let value = exact(in: cursor.document, at: cursor.node) { return value }
        return try otherwise.read(at: cursor)
    }

    static func take(from scanner: inout JSONScanner, into slot: UnsafeMutableRawPointer) -> Bool { false }

    @inline(__always)
    func write(by writer: ObjectWriter) -> Bool {
        guard isWritable else { return false }
        writer.withContext { context in
            _ = writer.beginMember(in: context)
            write(to: &context.stream.writer)
        }
        return true
    }

    @inline(__always)
    static func move(_ run: Gathered.Run, toListAt slot: UnsafeMutableRawPointer) {
        moveValues(run, as: Self.self, toListAt: slot)
    }

    @inline(__always)
    static func write(_ values: [Self], to output: Output) -> Bool {
        guard values.allSatisfy({ $0.isWritable }) else { return false }
        output.context.stream.claim(output.node)
        output.context.stream.writer.write(array: values) { $1.write(to: &$0) }
        return true
    }

    @inline(__always)
    static func exactArray(in document: Document, at node: Int) -> [Self]? {
        guard document[node].kind == .array else { return nil }
        let count: Int = document[node].count
        guard count > 0 else { return [] }
        // Unlike the initializers that take a count, this way needs no lookup of the storage's type.
        var result: [Self] = []
        result.reserveCapacity(count)
        // As long as the elements are scalars, each is the node after the last.
        for element in node &+ 1...node &+ count {
            guard let value = exact(in: document, at: element) else { return nil }
            result.append(value)
        }
        return result
    }
}

/// The codec of a boolean, string or number; nil for any other type.
///
/// - Parameters:
///   - type: The type.
///   - otherwise: A codec of the same type that takes over whatever does not simply fit, by rules of its own.
package func scalarCodec(for type: Any.Type, otherwise: AnyCodec?) -> AnyCodec? {
    func make<Value: Scalar>(_ type: Value.Type) -> AnyCodec {
        ScalarCodec<Value>(otherwise: otherwise as? Codec<Value>)
    }
    return (scalarTypes.first { $0 == type }).map { make($0) }
}

private final class ScalarCodec<Value: Scalar>: RunCodec<Value> {
    private let otherwise: Codec<Value>?

    init(otherwise: Codec<Value>?) {
        self.otherwise = otherwise
        // The manual counts `CGFloat` with the types that a transformer alone decides on.
        let traits: Traits = Value.self == CGFloat.self ? [.scalar, .scanned] : [.scalar, .scanned, .primitive]
        super.init(traits: Value.self == String.self ? traits : traits.union(.positional))
    }

    override func shape(at output: Output) -> Shape { .scalar(Value.self) }

    override func read(at cursor: Cursor) throws(ReadFailure) -> Value {
        guard let otherwise else { return try Value.read(at: cursor) }
        return try Value.read(at: cursor, otherwise: otherwise)
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let start: Int = pass.scanner.position
        if plainType == .none ? Value.take(from: &pass.scanner, into: slot) : pass.scanner.take(plainType, into: slot) {
            return
        }
        pass.scanner.position = start
        try readPiece(into: slot, from: pass, mode: mode)
    }

    override func move(_ run: Gathered.Run, toListAt slot: UnsafeMutableRawPointer) { Value.move(run, toListAt: slot) }

    override func defaultValue(at cursor: Cursor) -> Value? { Value.defaultValue }

    override func exactArray(in document: Document, at node: Int) -> [Value]? {
        Value.exactArray(in: document, at: node)
    }

    @_specialize(where Value == Int) @_specialize(where Value == Double)
    override func exactMatrix(in document: Document, at node: Int) -> [[Value]]? {
        var rows: [[Value]] = []
        rows.reserveCapacity(document[node].count)
        for row in document.elements(of: node) {
            guard let values = Value.exactArray(in: document, at: row) else { return nil }
            rows.append(values)
        }
        return rows
    }

    override func write(_ value: Value, to output: Output) throws {
        if let otherwise { try otherwise.write(value, to: output) } else { try output.write(scalar: value) }
    }

    override func write(token value: Value, by writer: ObjectWriter) -> Bool {
        otherwise == nil && value.write(by: writer)
    }

    override func writeAtOnce(_ values: [Value], to output: Output) -> Bool { Value.write(values, to: output) }

    @_specialize(where Value == Int) @_specialize(where Value == Double)
    override func writeAtOnce(matrix: [[Value]], to output: Output) -> Bool {
        guard matrix.allSatisfy({ $0.allSatisfy { $0.isWritable } }) else { return false }
        output.context.stream.claim(output.node)
        output.context.stream.writer.write(array: matrix) { writer, row in
            writer.write(array: row) { $1.write(to: &$0) }
        }
        return true
    }

    @_specialize(where Value == Int) @_specialize(where Value == Double) @_specialize(where Value == String)
    override func writeAtOnce(entries: [String: Value], to object: Output) -> Bool {
        guard otherwise == nil, entries.values.allSatisfy({ $0.isWritable }) else { return false }
        for (key, value) in entries {
            object.context.stream.beginElement(of: object.node)
            object.context.stream.writer.write(key)
            object.context.stream.writer.write(byte: .colon)
            value.write(to: &object.context.stream.writer)
        }
        return true
    }
}

extension JSONWriter {
    @inline(__always)
    fileprivate mutating func write<Element>(array: [Element], _ element: (inout JSONWriter, Element) -> Void) {
        write(byte: .openBracket)
        for position in array.indices {
            if position > 0 { write(byte: .comma) }
            element(&self, array[position])
        }
        write(byte: .closeBracket)
    }
}
