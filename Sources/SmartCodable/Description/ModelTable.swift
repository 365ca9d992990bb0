/// The one description of a type that has properties, however it was declared.
///
/// | Kind of model | Its members come from | And are stored by |
/// |---|---|---|
/// | `@SmartModel`, `@SmartSubclass`, a case of a `@SmartUnion` | The macro | Code that the macro wrote |
/// | `Convertible` | Reflection | The engine, at their offsets |
/// | Any other Codable type | Nowhere: it asks for each by key | Its own `init(from:)` |
package final class ModelTable {
    /// One property of a model, or one value of a union's case.
    package struct Member {
        var field: Field
        let type: Any.Type
        var start: _SmartStart = .none
        /// Gets the property's value from a model, if a macro has said how.
        var value: (Any) -> Any? = { _ in nil }
        /// Where the property is stored, if the engine is to store it.
        var offset: Int = 0

        init(_ field: Field, type: Any.Type, start: _SmartStart, value: @escaping (Any) -> Any?) {
            (self.field, self.type, self.start, self.value) = (field, type, start, value)
        }

        package init(_ field: Field, type: Any.Type, offset: Int) {
            (self.field, self.type, self.offset) = (field, type, offset)
        }
    }

    /// One case of a union, which is a model with a tag.
    struct Case {
        /// What the macro's code calls the case. It is no position, since `#if` may leave cases out.
        let number: Int
        let name: String
        /// The first is written. A fallback case that keeps what came has none, nor has the case of an untagged union.
        let tags: [SmartValue]
        /// The tag is the case's name, and so is spelt as a key would be where it serves as one.
        let isTaggedByName: Bool
        /// The case's values and then its tag, unless the values lie in an object of their own.
        let table: ModelTable
        let hasOwnObject: Bool
    }

    /// What a union has in place of members.
    struct Union {
        enum Form {
            /// `{"kind": "circle", "radius": 2}`
            case tagged
            /// `{"circle": {"radius": 2}}`
            case external
            /// `{"radius": 2}`
            case untagged
        }

        let form: Form
        /// Empty unless the form is `tagged`.
        let tagKey: String
        let payloadKey: String?
        var cases: [Case] = []
        /// The number of the case for a tag that is unknown or missing.
        var fallback: Int?
        /// The number of a value's case, and what that holds.
        var content: (Any) -> (number: Int, values: [Any])? = { _ in nil }
    }

    let type: Any.Type
    /// Nil for a type that is only Codable, which takes the policy of the model around it.
    var policy: Policy?
    /// The style of the model's own keys, which takes the place of the call's.
    var style: KeyStyle?
    var dates: SmartDate.DateStrategy?
    var members: [Member]

    @exclusivity(unchecked) var union: Union?
    /// A macro has listed the members, so that there are no others.
    @exclusivity(unchecked) var isDeclared: Bool = false

    /// A macro declares the type or its superclass, but it is made by its `init(from:)`. Its members are in tables of
    /// their own.
    var hasDeclaredParts: Bool = false
    /// The type has an `init(from:)` or an `encode(to:)` that the macro has not written.
    var isCodedByHand: Bool = false

    var refusesUnknownKeys: Bool = false
    /// Asks the model for its mappings, which may differ from one call to the next.
    @exclusivity(unchecked) var askMappings: (() -> Mappings?)?
    /// Makes a fresh instance, whose properties have their initial values.
    var makeInitial: (() -> AnyInstance)?
    /// The model's `init()` may give properties other values than their declarations do.
    var hasOwnInit: Bool = false
    /// Another module could make the model `SmartValidatable`.
    var isPublic: Bool = false
    /// The properties that `@Observable` watches, which an update has to set by their setters.
    var observed: [AnyKeyPath] = []

    /// Whether the type's own `encode(to:)` writes under its mappings, with dates that count from 1970.
    lazy var isWrittenAsModel: Bool = type is any SmartEncodable.Type || hasDeclaredParts

    // The hooks take the address of a model. A reference is stored alike whatever its class, so the hooks of a class
    // serve its subclasses too.

    /// Returns false if it turned out that there was nothing to call.
    @exclusivity(unchecked) var didFinishMapping: ((UnsafeMutableRawPointer) -> Bool)?
    @exclusivity(unchecked) var validate: ((UnsafeRawPointer) throws -> Void)?

    package init(_ type: Any.Type, policy: Policy? = nil, style: KeyStyle? = nil, members: [Member] = []) {
        (self.type, self.policy, self.style, self.members) = (type, policy, style, members)
    }

    /// Takes in what a model has by adopting one of the model protocols.
    func adopt<Model: SmartMappable>(_ type: Model.Type) {
        // The generic class is looked up once here, and not for each instance.
        let holder: Instance<Model>.Type = Instance<Model>.self
        (policy, askMappings, makeInitial) = (.smartCodable, { Mappings(of: type) }, { holder.init(Model()) })
    }

    /// Takes the model's `validate()` from `SmartValidatable`, unless the table has one already.
    ///
    /// The type is cast and not each value, since the cast of a value fails off the main thread if the conformance is
    /// isolated to the main actor.
    func findValidation() {
        func open<Valid: SmartValidatable>(_ type: Valid.Type) {
            validate = { try $0.assumingMemoryBound(to: Valid.self).pointee.validate() }
        }
        if validate == nil, let type = type as? any SmartValidatable.Type { open(type) }
    }
}

/// How a property comes by a value that the JSON does not give. Not for direct use.
public enum _SmartStart: Sendable {
    /// It has none, unless it is optional.
    case none
    /// It has an initial value.
    case initialValue
    /// It is a `let` with a value, or a union's tag, which is only written.
    case constant
    /// It is neither read nor written.
    case ignored
}
