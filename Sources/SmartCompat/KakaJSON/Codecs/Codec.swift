/// Reads and writes the values of one type, for code that knows only where they are stored.
///
/// A *slot* is the address of a value of exactly that type. Every instance is a `TypedCodec`.
class Codec {
    /// How elements of this type are read.
    enum Role {
        /// Converted; one that fails is dropped from an array, and fails a dictionary.
        case model
        /// Converted; one that fails is dropped.
        case enumeration
        /// An array or set of the two above: converted in a dictionary, and only cast in an array.
        case convertedList
        /// Only cast, and one that fails fails its collection.
        case other
    }

    /// What a property of this type wants from an object when `kj_modelType` names a type.
    enum Holding { case oneModel, modelsByKey, either }

    let type: Any.Type
    let stride: Int
    // The rest is set by the initialisers, and then stays.
    /// The type without any `Optional` around it.
    @exclusivity(unchecked) final var dataType: Any.Type
    @exclusivity(unchecked) final var plain: PlainKind = .other
    @exclusivity(unchecked) final var role: Role = .other
    final var holding: Holding = .oneModel
    /// Whether the type takes the text of a file as it stands.
    final var isTextual: Bool = false
    /// Whether `emit` is more than a look at the value's content.
    final var emitsItself: Bool = false

    final var isOptional: Bool { type != dataType }

    init(type: Any.Type, stride: Int) { (self.type, self.dataType, self.stride) = (type, type, stride) }

    /// Converts into a slot that holds a value, which stays if the answer is false.
    func assign(_ input: Input, to slot: UnsafeMutableRawPointer, in workspace: Workspace) -> Bool { false }

    /// Reads an element into a slot that holds nothing, and still does if the answer is false.
    func initialize(_ slot: UnsafeMutableRawPointer, from input: Input, converting: Bool, in workspace: Workspace)
        -> Bool
    { false }

    func boxedValue(from input: Input, in workspace: Workspace) -> Any? { nil }
    func boxedValue(at slot: UnsafeMutableRawPointer) -> Any? { nil }
    func emit(at slot: UnsafeMutableRawPointer, in workspace: Workspace) -> Emitted? { nil }
    func emit(boxed value: Any, in workspace: Workspace) -> Emitted? { nil }
}

/// The codec of `Value`. By itself it only casts, which is all that a type without a conversion gets.
class TypedCodec<Value>: Codec {
    init() { super.init(type: Value.self, stride: MemoryLayout<Value>.stride) }

    /// A native value of this very type as it is, and anything else converted.
    final func value(from input: Input, in workspace: Workspace) -> Value? {
        if input.node == nil, let native = workspace.native(input)?.value, Swift.type(of: native) == type {
            return native as? Value
        }
        return convert(input, in: workspace)
    }

    func convert(_ input: Input, in workspace: Workspace) -> Value? { cast(input, in: workspace) }

    /// The value, if `as?` would give it on a platform that bridges Foundation's classes.
    func cast(_ input: Input, in workspace: Workspace) -> Value? {
        type == Any.self || workspace.isSafeToBridge(input) ? workspace.box(input) as? Value : nil
    }

    /// An element of an array or set that converts its elements.
    func element(from input: Input, in workspace: Workspace) -> Value? { value(from: input, in: workspace) }

    /// Converts into a value, which stays if the answer is false.
    func update(_ target: inout Value, from input: Input, in workspace: Workspace) -> Bool {
        guard let converted = value(from: input, in: workspace) else { return false }
        target = converted
        return true
    }

    func emit(_ value: Value, in workspace: Workspace) -> Emitted? { workspace.emit(value as Any) }

    override func assign(_ input: Input, to slot: UnsafeMutableRawPointer, in workspace: Workspace) -> Bool {
        update(&slot.assumingMemoryBound(to: Value.self).pointee, from: input, in: workspace)
    }

    override func initialize(
        _ slot: UnsafeMutableRawPointer, from input: Input, converting: Bool, in workspace: Workspace
    ) -> Bool {
        guard let value = converting ? element(from: input, in: workspace) : cast(input, in: workspace) else {
            return false
        }
        slot.assumingMemoryBound(to: Value.self).initialize(to: value)
        return true
    }

    final override func boxedValue(from input: Input, in workspace: Workspace) -> Any? {
        value(from: input, in: workspace).map { $0 as Any }
    }

    final override func boxedValue(at slot: UnsafeMutableRawPointer) -> Any? {
        Boxed.open(slot.assumingMemoryBound(to: Value.self).pointee as Any)
    }

    override func emit(at slot: UnsafeMutableRawPointer, in workspace: Workspace) -> Emitted? {
        emit(slot.assumingMemoryBound(to: Value.self).pointee, in: workspace)
    }

    final override func emit(boxed value: Any, in workspace: Workspace) -> Emitted? {
        (value as? Value).flatMap { emit($0, in: workspace) }
    }
}
