/// The commonest types, which go from the index into their slot with no call of generic code.
enum PlainKind: UInt8 {
    case other
    case string, int, int64, double, float, bool
    case optionalString, optionalInt, optionalInt64, optionalDouble, optionalFloat, optionalBool

    init(_ type: Any.Type) {
        let types: [Any.Type] = [
            String.self, Int.self, Int64.self, Double.self, Float.self, Bool.self,
            String?.self, Int?.self, Int64?.self, Double?.self, Float?.self, Bool?.self,
        ]
        self = types.firstIndex { $0 == type }.flatMap { PlainKind(rawValue: UInt8($0 + 1)) } ?? .other
    }

    /// Stores a value that needs no conversion. False says nothing: ask the codec.
    ///
    /// `slot` is for a value of this kind's type, and holds one unless `isEmpty`.
    @inline(__always)
    func store(_ node: Int, of document: Document, in slot: UnsafeMutableRawPointer, isEmpty: Bool) -> Bool {
        @inline(__always) func put<Value>(_ value: Value?) -> Bool {
            guard let value else { return false }
            let target: UnsafeMutablePointer<Value> = slot.assumingMemoryBound(to: Value.self)
            if isEmpty { target.initialize(to: value) } else { target.pointee = value }
            return true
        }
        @inline(__always) func putOptional<Value>(_ value: Value?) -> Bool {
            (value != nil || document[node].kind == .null) && put(Value??.some(value))
        }
        @inline(__always) func string() -> String? { document[node].kind == .string ? document.string(at: node) : nil }
        switch self {
        case .other: return false
        case .string: return put(string())
        case .int: return put(document.plainInteger(at: node, as: Int.self))
        case .int64: return put(document.plainInteger(at: node, as: Int64.self))
        case .double: return put(document.plainDouble(at: node))
        case .float: return put(document.plainFloat(at: node))
        case .bool: return put(document.bool(at: node))
        case .optionalString: return putOptional(string())
        case .optionalInt: return putOptional(document.plainInteger(at: node, as: Int.self))
        case .optionalInt64: return putOptional(document.plainInteger(at: node, as: Int64.self))
        case .optionalDouble: return putOptional(document.plainDouble(at: node))
        case .optionalFloat: return putOptional(document.plainFloat(at: node))
        case .optionalBool: return putOptional(document.bool(at: node))
        }
    }

    /// Stores a native value that needs no conversion in a slot that holds one. False says nothing: ask the codec.
    func store(_ native: Any, in slot: UnsafeMutableRawPointer) -> Bool {
        @inline(__always) func put<Value>(_ value: Value?, isOptional: Bool) -> Bool {
            guard let value else { return false }
            if isOptional {
                slot.assumingMemoryBound(to: Value?.self).pointee = value
            } else {
                slot.assumingMemoryBound(to: Value.self).pointee = value
            }
            return true
        }
        let type: Any.Type = Swift.type(of: native)
        // A cast between two different types could bridge, and take 1 for `true`.
        @inline(__always) func exactly<Value>(_ wanted: Value.Type) -> Value? {
            type == wanted ? native as? Value : nil
        }
        switch self {
        case .string, .optionalString: return put(exactly(String.self), isOptional: self != .string)
        case .int, .optionalInt: return put(exactly(Int.self), isOptional: self != .int)
        case .double, .optionalDouble: return put(exactly(Double.self), isOptional: self != .double)
        case .bool, .optionalBool: return put(exactly(Bool.self), isOptional: self != .bool)
        default: return false
        }
    }

    /// What the value in `slot` is written as. Nil says nothing: ask the codec.
    func emit(at slot: UnsafeMutableRawPointer) -> Emitted? {
        func load<Value>(_ type: Value.Type) -> Value { slot.assumingMemoryBound(to: Value.self).pointee }
        func integer(_ value: some BinaryInteger) -> Emitted { .number(SmartNumber(value), native: value) }
        func fraction(_ value: Double) -> Emitted? { value.isFinite ? .number(SmartNumber(value), native: nil) : nil }
        switch self {
        case .string: return .string(load(String.self))
        case .int: return integer(load(Int.self))
        case .int64: return integer(load(Int64.self))
        case .double: return fraction(load(Double.self))
        case .bool: return .bool(load(Bool.self))
        case .optionalString: return load(String?.self).map(Emitted.string)
        case .optionalInt: return load(Int?.self).map(integer)
        case .optionalInt64: return load(Int64?.self).map(integer)
        case .optionalDouble: return load(Double?.self).flatMap(fraction)
        case .optionalBool: return load(Bool?.self).map(Emitted.bool)
        case .other, .float, .optionalFloat: return nil
        }
    }
}
