/// A class that `@SmartModel` describes. If macros describe all its ancestors too, one writer serves the whole line.
final class DeclaredClassCodec<Model: Codable & AnyObject>: CodableModelCodec<Model> {
    /// A declared model is never left out, and an error in one fails the list, so nothing has to be taken back.
    override func write(elements: UnsafeBufferPointer<Model>, to array: Output) throws {
        for model in elements { try write(model, to: array.at(array.context.stream.addElement(to: array.node))) }
    }

    override func write(_ model: Model, to output: Output) throws {
        try bound._withUnsafeGuaranteedRef { table in
            table.prepare(in: output.context)
            table.prepareLiterals(for: output)
            guard Swift.type(of: model) == Model.self, output.context.stream.kind(of: output.node) == .empty,
                table.hasOwnKeys(in: output)
            else { return try super.write(model, to: output) }
            let writer: ObjectWriter = try table.writer(to: output)
            defer { withExtendedLifetime(writer) {} }
            output.context.stream.expectDistinctKeys(in: output.node)
            try output.writing(instance: model) {
                try model.encode(to: LineageEncoder(writer: .passUnretained(writer), owner: bound))
            }
        }
    }
}

/// Takes a writer through the `encode(to:)` of classes that all have theirs from a macro, which asks for no container.
struct LineageEncoder: Encoder {
    let writer: Unmanaged<ObjectWriter>
    let owner: Unmanaged<BoundTable>

    private var general: ValueEncoder { ValueEncoder(writer.takeUnretainedValue().output, owner: owner) }

    var codingPath: [any CodingKey] { general.codingPath }
    var userInfo: [CodingUserInfoKey: Any] { general.userInfo }
    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        general.container(keyedBy: type)
    }
    func unkeyedContainer() -> any UnkeyedEncodingContainer { general.unkeyedContainer() }
    func singleValueContainer() -> any SingleValueEncodingContainer { general.singleValueContainer() }
}
