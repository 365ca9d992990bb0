/// The JSON Schema of a type, made from the same description that reads and writes it.
///
///     let schema = try SmartSchema(Recipe.self, dialect: .openAI)
///     let text = try schema.value.jsonString()
///
/// It describes what is written with `useMappedKeys` and no strategy, which a decoder with no strategy reads back. It does
/// not list what else the decoder tolerates, and knows nothing of `validate()`.
public struct SmartSchema: Encodable, Hashable, Sendable {
    /// The schema, with each object's properties in the order of their declaration.
    public let value: SmartValue

    /// Describes a `@SmartModel` or `@SmartUnion` type, a `CaseIterable` enum, or a standard type that holds such.
    /// - Throws: ``SmartSchemaError`` for a property that cannot be described, or that the dialect cannot say.
    ///   No dialect describes a struct or class without `@SmartModel`, whose coding may be hand-written, a transformer of
    ///   your own, or a wrapper with arguments in a model that adopts no model protocol.
    public init<Value>(_ type: Value.Type, dialect: Dialect = .standard) throws {
        try self.init(type, dialect, isToolInput: false)
    }

    /// The same for the input of a language model's tool, which every vendor wants to be one object.
    /// - Throws: ``SmartSchemaError``, also for a list or a union.
    public init<Value>(toolInput type: Value.Type, dialect: Dialect) throws {
        try self.init(type, dialect, isToolInput: true)
    }

    private init(_ type: Any.Type, _ dialect: Dialect, isToolInput: Bool) throws {
        let context: EncodingContext = EncodingContext(SmartEncodingSettings(useMappedKeys: true))
        defer { context.catalog.endCall() }
        value = try context.open {
            let shape: Shape = context.catalog.anyCodec(for: type).shape(at: Output(context, node: 0))
            return try SchemaWriter(dialect, root: name(of: type), in: context).document(
                of: shape, isToolInput: isToolInput)
        }
    }

    /// Writes the schema itself. ``SmartJSONEncoder`` keeps the order of its keys, which Foundation's encoder does not.
    public func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
}

/// Why a type has no schema.
public struct SmartSchemaError: Error, Hashable, CustomStringConvertible, LocalizedError {
    /// The type and the properties that lead to the fault, as in `Recipe.steps.timer`.
    public let property: String
    /// What is wrong there, and what to do about it if anything can be done.
    public let reason: String

    /// The property and the reason in one sentence.
    public var description: String { "No schema for \(property): \(reason)." }
    /// The same as `description`.
    public var errorDescription: String? { description }
}
