import Foundation

/// A type that most often needs no conversion at all.
protocol Scalar: SmartPatchable, Defaultable, Decodable, ReaderSource {
    /// The value at `node`, if it is of this very kind and simply fits.
    static func plain(in document: Document, at node: Int) -> Self?
    /// The value at `site`, as it is or converted. As a requirement, it is compiled for each type.
    static func read(at site: ValueDecoder) throws(ReadFailure) -> Self
}

extension Scalar {
    static func makeReader() -> AnyReader { ScalarReader<Self>() }

    @inline(__always)
    static func read(at site: ValueDecoder) throws(ReadFailure) -> Self {
        if let value = plain(in: site.document, at: site.node) { return value }
        return try site.convert()
    }

    @inline(__always)
    fileprivate static func plainArray(in document: Document, at node: Int) -> [Self]? {
        guard document[node].kind == .array else { return nil }
        let count: Int = document[node].count
        guard count > 0 else { return [] }
        let result: [Self] = Array(unsafeUninitializedCapacity: count) { buffer, filled in
            // As long as the elements are scalars, each is the node after the last.
            while filled < count, let value = plain(in: document, at: node &+ 1 &+ filled) {
                buffer.initializeElement(at: filled, to: value)
                filled &+= 1
            }
        }
        return result.count == count ? result : nil
    }
}

extension Scalar where Self: FixedWidthInteger {
    @inline(__always)
    static func plain(in document: Document, at node: Int) -> Self? { document.plainInteger(at: node) }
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
    @inline(__always) static func plain(in document: Document, at node: Int) -> Bool? { document.bool(at: node) }
}

extension Double: Scalar {
    @inline(__always) static func plain(in document: Document, at node: Int) -> Double? {
        document.plainDouble(at: node)
    }
}

extension Float: Scalar {
    static func plain(in document: Document, at node: Int) -> Float? { document.plainFloat(at: node) }
}

extension CGFloat: Scalar {
    static func plain(in document: Document, at node: Int) -> CGFloat? {
        NativeType.plain(in: document, at: node).map { CGFloat($0) }
    }
}

extension String: Scalar {
    @inline(__always)
    static func plain(in document: Document, at node: Int) -> String? {
        document[node].kind == .string ? document.string(at: node) : nil
    }
}

final class ScalarReader<Value: Scalar>: Reader<Value> {
    override init() {
        super.init()
        isPrimitive = true
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Value { try Value.read(at: site) }

    override func defaultValue(at site: ValueDecoder) -> Value? { Value.defaultValue }

    @_specialize(where Value == Int) @_specialize(where Value == Double) @_specialize(where Value == String)
    override func plainArray(in document: Document, at node: Int) -> [Value]? {
        Value.plainArray(in: document, at: node)
    }

    @_specialize(where Value == Int) @_specialize(where Value == Double)
    override func plainMatrix(in document: Document, at node: Int) -> [[Value]]? {
        var rows: [[Value]] = []
        rows.reserveCapacity(document[node].count)
        for row in document.elements(of: node) {
            guard let values = Value.plainArray(in: document, at: row) else { return nil }
            rows.append(values)
        }
        return rows
    }
}

extension ValueDecoder {
    /// Steps 1 and 2 for a scalar, by SmartPatcher.
    func convert<Value: SmartPatchable>() throws(ReadFailure) -> Value {
        guard kind != .null, !document[node].isContainer else { throw mismatch }
        // A property list's date is no number.
        if nativeDate != nil { throw mismatch }
        return try accept(Value.conversion(from: document.shallowValue(at: node), policy: session.settings.policy))
    }

    /// The result of a conversion, if this mode allows it.
    @inline(__always)
    func accept<Value>(_ conversion: SmartConversion<Value>, as type: Any.Type = Value.self) throws(ReadFailure)
        -> Value
    {
        switch conversion {
        case .exact(let value): return value
        case .converted(let value) where tolerates:
            note(.wrongType, expected: type, action: .converted)
            return value
        case .guessed(let value) where tolerates:
            note(.ambiguous, expected: type, action: .guessed)
            return value
        case .outOfRange where tolerates || kind == .number: throw ReadFailure(.outOfRange)
        default: throw kind == .number && Value.self is any BinaryInteger.Type ? ReadFailure(.fraction) : mismatch
        }
    }
}
