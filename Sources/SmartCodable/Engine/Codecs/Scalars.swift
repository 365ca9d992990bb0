// The types of the scalar family, and how each is read from a document and written.

/// They are listed because the first cast of a type to a protocol is slow: the runtime searches every conformance.
var scalarTypes: [any Scalar.Type] {
    let usual: [any Scalar.Type] = [
        String.self, Int.self, Double.self, Bool.self, Float.self, CGFloat.self, Int8.self, Int16.self, Int32.self,
        Int64.self, UInt.self, UInt8.self, UInt16.self, UInt32.self, UInt64.self,
    ]
    guard #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) else { return usual }
    return usual + [Int128.self, UInt128.self]
}

extension Scalar where Self: FixedWidthInteger {
    @inline(__always) static func exact(in document: Document, at node: Int) -> Self? {
        document.plainInteger(at: node)
    }
    @inline(__always) func write(to writer: inout JSONWriter) { writer.write(integer: self) }

    @inline(__always)
    static func take(from scanner: inout JSONScanner, into slot: UnsafeMutableRawPointer) -> Bool {
        var wide: Int = 0
        guard scanner.take(.int, into: &wide), let value = Self(exactly: wide) else { return false }
        slot.assumingMemoryBound(to: Self.self).initialize(to: value)
        return true
    }
}

extension Token where Self: BinaryFloatingPoint {
    var isWritable: Bool { isFinite }
    var nonFinite: Double { Double(self) }
}

extension Int: Scalar {}
extension Int8: Scalar {}
extension Int16: Scalar {}
extension Int32: Scalar {}
extension Int64: Scalar {}
extension UInt: Scalar {}
extension UInt8: Scalar {}
extension UInt16: Scalar {}
extension UInt32: Scalar {}
extension UInt64: Scalar {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: Scalar {}
@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: Scalar {}

extension Bool: Scalar {
    @inline(__always) static func exact(in document: Document, at node: Int) -> Bool? { document.bool(at: node) }
    @inline(__always) func write(to writer: inout JSONWriter) { writer.write(self) }
}

extension String: Scalar {
    @inline(__always)
    static func exact(in document: Document, at node: Int) -> String? {
        document[node].kind == .string && document[node].flags.isDisjoint(with: [.native, .growing])
            ? document.string(at: node) : nil
    }

    @inline(__always) func write(to writer: inout JSONWriter) { writer.write(self) }
}

extension Double: Scalar {
    @inline(__always) static func exact(in document: Document, at node: Int) -> Double? {
        document.plainDouble(at: node)
    }
    func write(to writer: inout JSONWriter) { writer.write(finite: self) }
}

extension Float: Scalar {
    static func exact(in document: Document, at node: Int) -> Float? { document.plainFloat(at: node) }

    static func take(from scanner: inout JSONScanner, into slot: UnsafeMutableRawPointer) -> Bool {
        guard let (kind, text) = scanner.plainToken(), kind == .number, let value = NumberText.float(text) else {
            return false
        }
        slot.storeBytes(of: value, as: Float.self)
        return true
    }

    func write(to writer: inout JSONWriter) {
        description.withBytes { text in
            let isWhole: Bool = text.last == .zero && text.dropLast().last == .dot
            writer.output.append(contentsOf: Bytes(rebasing: text.dropLast(isWhole ? 2 : 0)))
        }
    }
}

extension CGFloat: Scalar {
    static func exact(in document: Document, at node: Int) -> CGFloat? {
        NativeType.exact(in: document, at: node).map { CGFloat($0) }
    }

    static func take(from scanner: inout JSONScanner, into slot: UnsafeMutableRawPointer) -> Bool {
        // It is laid out as its native type.
        NativeType.self == Double.self ? scanner.take(.double, into: slot) : Float.take(from: &scanner, into: slot)
    }

    func write(to writer: inout JSONWriter) { native.write(to: &writer) }
}

extension Decimal: Token {
    var isWritable: Bool { !isNaN }
    func write(to writer: inout JSONWriter) { writer.write(SmartNumber(self)) }
}

extension SmartNumber: Token {
    var isWritable: Bool { isFinite }
    var nonFinite: Double { double ?? .nan }
    func write(to writer: inout JSONWriter) { writer.write(self) }
}
