import Foundation

/// A type that is written as one token.
protocol ScalarOutput: WriterSource {
    /// False for NaN and infinity.
    var isWritable: Bool { get }
    /// The value, if it is not writable.
    var nonFinite: Double { get }
    func write(to writer: inout JSONWriter)
}

extension ScalarOutput {
    static func makeWriter() -> AnyObject { ScalarWriter<Self>() }
    var isWritable: Bool { true }
    var nonFinite: Double { .nan }
}

extension ScalarOutput where Self: FixedWidthInteger {
    @inline(__always) func write(to writer: inout JSONWriter) { writer.write(integer: self) }
}

extension ScalarOutput where Self: BinaryFloatingPoint {
    var isWritable: Bool { isFinite }
    var nonFinite: Double { Double(self) }
}

extension Int: ScalarOutput {}
extension Int8: ScalarOutput {}
extension Int16: ScalarOutput {}
extension Int32: ScalarOutput {}
extension Int64: ScalarOutput {}
extension UInt: ScalarOutput {}
extension UInt8: ScalarOutput {}
extension UInt16: ScalarOutput {}
extension UInt32: ScalarOutput {}
extension UInt64: ScalarOutput {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: ScalarOutput {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: ScalarOutput {}

extension Bool: ScalarOutput { @inline(__always) func write(to writer: inout JSONWriter) { writer.write(self) } }
extension String: ScalarOutput { @inline(__always) func write(to writer: inout JSONWriter) { writer.write(self) } }
extension Double: ScalarOutput { func write(to writer: inout JSONWriter) { writer.write(finite: self) } }
extension CGFloat: ScalarOutput { func write(to writer: inout JSONWriter) { native.write(to: &writer) } }
extension URL: ScalarOutput { func write(to writer: inout JSONWriter) { writer.write(absoluteString) } }

extension Float: ScalarOutput {
    func write(to writer: inout JSONWriter) {
        let text: String = description
        writer.write(raw: text)
        if text.hasSuffix(".0") { writer.output.count -= 2 }
    }
}

extension Decimal: ScalarOutput {
    var isWritable: Bool { !isNaN }
    func write(to writer: inout JSONWriter) { writer.write(raw: description) }
}

extension SmartNumber: ScalarOutput {
    var isWritable: Bool { isFinite }
    var nonFinite: Double { double ?? .nan }
    func write(to writer: inout JSONWriter) { writer.write(self) }
}

private final class ScalarWriter<Value: ScalarOutput>: Writer<Value> {
    override init() {
        super.init()
        isScalar = true
    }

    override func write(_ value: Value, to encoder: ValueEncoder) throws { try encoder.write(scalar: value) }

    @_specialize(where Value == Int) @_specialize(where Value == Double) @_specialize(where Value == String)
    override func writePlain(_ values: [Value], to encoder: ValueEncoder) -> Bool {
        guard values.allSatisfy(\.isWritable) else { return false }
        encoder.session.stream.claim(encoder.node)
        encoder.session.stream.writer.write(array: values) { $1.write(to: &$0) }
        return true
    }

    @_specialize(where Value == Int) @_specialize(where Value == Double)
    override func writePlain(matrix: [[Value]], to encoder: ValueEncoder) -> Bool {
        guard matrix.allSatisfy({ $0.allSatisfy(\.isWritable) }) else { return false }
        encoder.session.stream.claim(encoder.node)
        encoder.session.stream.writer.write(array: matrix) { writer, row in
            writer.write(array: row) { $1.write(to: &$0) }
        }
        return true
    }
}

extension JSONWriter {
    @inline(__always)
    fileprivate mutating func write<Element>(array: [Element], _ element: (inout JSONWriter, Element) -> Void) {
        write(byte: 0x5B)
        for position in array.indices {
            if position > 0 { write(byte: 0x2C) }
            element(&self, array[position])
        }
        write(byte: 0x5D)
    }
}

extension ValueEncoder {
    @inline(__always)
    func write(scalar value: some ScalarOutput) throws {
        guard value.isWritable else { return try write(nonFinite: value.nonFinite) }
        session.stream.claim(node)
        value.write(to: &session.stream.writer)
    }

    @inline(never)
    private func write(nonFinite value: Double) throws {
        guard case .convertToString(let up, let down, let nan) = session.settings.float else {
            let place: String = node == 0 ? "the value" : "\(SmartPath(codingPath))"
            let reason: String =
                "JSON has no NaN or infinity, but \(place) is \(value). A float strategy can say what to write."
            throw EncodingError.invalidValue(
                value, EncodingError.Context(codingPath: codingPath, debugDescription: reason))
        }
        try write(scalar: value.isNaN ? nan : value > 0 ? up : down)
    }
}
