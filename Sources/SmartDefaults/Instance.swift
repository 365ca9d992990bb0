/// A model whose stored properties can be read by `StoredField`, for code that does not know its type.
///
/// Fields must come from the layout of the model's own type. Then each offset is where the runtime keeps a value of the
/// field's type, and a field is only ever touched as exactly that type.
package class AnyInstance {
    package final let layout: TypeLayout

    fileprivate init(layout: TypeLayout) { self.layout = layout }

    package var anyModel: Any { () }

    /// The value of a field, if it is a `Value`.
    package func value<Value>(of field: StoredField, as type: Value.Type = Value.self) -> Value? { nil }

    /// The value of a field, whatever its type; nil for weak and unowned ones.
    package final func anyValue(of field: StoredField) -> Any? {
        func read<Value>(_ type: Value.Type) -> Any? { value(of: field, as: type).map { $0 as Any } }
        return _openExistential(field.type, do: read)
    }
}

package final class Instance<Model>: AnyInstance {
    @exclusivity(unchecked) package var model: Model

    package required init(_ model: consuming Model, layout: TypeLayout) {
        self.model = model
        super.init(layout: layout)
    }

    package override var anyModel: Any { model }

    package override func value<Value>(of field: StoredField, as type: Value.Type = Value.self) -> Value? {
        guard let offset = field.offset else {
            let children: [(label: String, value: Any, owner: Any.Type)] = TypeLayout.children(of: model)
            guard field.position < children.count, let value = children[field.position].value as? Value else {
                return nil
            }
            return .some(value)
        }
        guard field.isStrong, field.type == Value.self else { return nil }
        return withStorage { ($0 + offset).assumingMemoryBound(to: Value.self).pointee }
    }

    /// Gives a field the value that it has in another instance. Does nothing without offsets.
    package func copy(_ field: StoredField, from source: AnyInstance) {
        func copy<Value>(_ type: Value.Type) {
            guard let offset = field.offset, let value = source.value(of: field, as: type) else { return }
            withStorage { ($0 + offset).assumingMemoryBound(to: Value.self).pointee = value }
        }
        _openExistential(field.type, do: copy)
    }

    /// Lends the start of the struct, or of the object that a class reference points to.
    @inline(__always)
    private func withStorage<Result>(_ body: (UnsafeMutableRawPointer) -> Result) -> Result {
        withUnsafeMutablePointer(to: &model) { pointer in
            let raw: UnsafeMutableRawPointer = UnsafeMutableRawPointer(pointer)
            return body(layout.isClass ? raw.load(as: UnsafeMutableRawPointer.self) : raw)
        }
    }
}
