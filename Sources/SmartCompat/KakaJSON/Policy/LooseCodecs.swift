import Foundation

/// KakaJSON's ways as a policy for the engine: which codec each type has inside a `Convertible` model.
///
/// Models and enum cases in a collection are converted, and those that fail are dropped. Other elements are only cast,
/// and one that fails fails its collection.
enum LooseCodecs: CodecSupplier {
    static func makeCodec<Value>(for type: Value.Type, in catalog: Catalog) -> Codec<Value> {
        func enumeration<Cases: ConvertibleEnum>(_ type: Cases.Type) -> AnyCodec { CustomCodec(LooseEnum<Cases>()) }
        func model<Model: Convertible>(_ type: Model.Type) -> AnyCodec { CustomCodec(ConvertibleModel<Model>()) }
        let codec: AnyCodec? =
            looseScalarCodec(for: type) ?? (type as? any Convertible.Type).map { model($0) }
            ?? (type as? any LooseContainer.Type)?.makeLooseCodec(in: catalog)
            ?? (type as? any ConvertibleEnum.Type).map { enumeration($0) } ?? foundationCodec(for: type, in: catalog)
        if let codec = codec as? Codec<Value> { return codec }
        if LooseShape(of: type).isCodableModel {
            return CustomCodec(CodableInConvertible<Value>(codec: catalog.codec()))
        }
        return CustomCodec(
            LooseValue<Value>(reader: type == JSON.self || type == SmartValue.self ? catalog.codec() : nil))
    }

    /// Foundation's collections are read as Swift's.
    private static func foundationCodec(for type: Any.Type, in catalog: Catalog) -> AnyCodec? {
        func bridged<Base, Object>(_ make: @escaping (Base) -> Object) -> AnyCodec {
            CustomCodec(BridgedValue(base: catalog.looseCodec(), make: make))
        }
        func set<Object>(_ make: @escaping ([Any]) -> Object) -> AnyCodec {
            CustomCodec(BridgedValue(base: SetElements<Any>.codec(in: catalog), make: make))
        }
        if type == NSArray.self { return bridged { (elements: [Any]) in NSArray(array: elements) } }
        if type == NSMutableArray.self { return bridged { (elements: [Any]) in NSMutableArray(array: elements) } }
        if type == NSSet.self { return set { NSSet(array: $0) } }
        if type == NSMutableSet.self { return set { NSMutableSet(array: $0) } }
        if type == NSDictionary.self {
            return bridged { (members: [String: Any]) in NSDictionary(dictionary: members) }
        }
        guard type == NSMutableDictionary.self else { return nil }
        return bridged { (members: [String: Any]) in NSMutableDictionary(dictionary: members) }
    }
}

extension Catalog {
    func looseCodec<Value>(for type: Value.Type = Value.self) -> Codec<Value> { codec(for: type, by: LooseCodecs.self) }
    func anyLooseCodec(for type: Any.Type) -> AnyCodec { anyCodec(for: type, by: LooseCodecs.self) }
}

/// What KakaJSON's rules ask about a type, with any optionals around it opened.
struct LooseShape {
    /// How elements of the type are read.
    enum Role {
        /// Converted. One that fails is dropped from an array, and fails a dictionary.
        case model
        /// Converted. One that fails is dropped.
        case enumeration
        /// An array or set of any of these three. It is converted, and one that fails fails what holds it.
        case convertedList
        /// Only cast.
        case other
    }

    let type: Any.Type

    init(of type: Any.Type) {
        var inner: Any.Type = type
        while let optional = inner as? any AnyOptional.Type { inner = optional.wrappedType }
        self.type = inner
    }

    var role: Role {
        if let element = (type as? any LooseContainer.Type)?.listElement {
            return LooseShape(of: element).role == .other ? .other : .convertedList
        }
        if type is any ConvertibleEnum.Type { return .enumeration }
        // To KakaJSON a type without properties is no model.
        if type is any Convertible.Type {
            return TypeLayout.of(type).map { $0.fields.isEmpty && !$0.isStripped } == true ? .other : .model
        }
        return isCodableModel ? .model : .other
    }

    var isCodableModel: Bool { type is any SmartMappable.Type || type is any SmartDeclaredModel.Type }
    /// Whether the type holds any object at all, `NSNull` too.
    var isAny: Bool { type == Any.self || type == AnyObject.self }
    var isDictionary: Bool { type is any AnyDictionary.Type || type is NSDictionary.Type }
    /// Whether the type takes the text of a file as it stands.
    var isTextual: Bool { type == String.self || type == Data.self || type is NSString.Type || type is NSData.Type }
}

private protocol AnyDictionary {}
extension Dictionary: AnyDictionary {}

/// A generic type of the standard library, which alone can name its parameters.
private protocol LooseContainer {
    static var listElement: Any.Type? { get }
    static func makeLooseCodec(in catalog: Catalog) -> AnyCodec
}

extension Optional: LooseContainer {
    fileprivate static var listElement: Any.Type? { nil }

    fileprivate static func makeLooseCodec(in catalog: Catalog) -> AnyCodec {
        let (shape, usual): (LooseShape, Codec<Wrapped?>) = (
            LooseShape(of: self), OptionalCodec(catalog.looseCodec(), omitsNil: true)
        )
        // Null gives nil, except for the types that can hold `NSNull` itself.
        return shape.isAny || shape.type == NSNull.self
            ? CustomCodec(LooseValue<Wrapped?>(reader: nil), like: usual) : usual
    }
}

extension Array: LooseContainer {
    fileprivate static var listElement: Any.Type? { Element.self }

    fileprivate static func makeLooseCodec(in catalog: Catalog) -> AnyCodec {
        let (element, role): (Codec<Element>, LooseShape.Role) = (
            catalog.looseCodec(), LooseShape(of: Element.self).role
        )
        guard role == .model || role == .enumeration else {
            return ListCodec(element, rules: ElementRules(badElements: .failCollection, isExact: role == .other))
        }
        return ListCodec(
            CustomCodec(ConvertedElement(element, opensText: role == .model)), rules: ElementRules(badElements: .drop))
    }
}

extension Set: LooseContainer {
    fileprivate static var listElement: Any.Type? { Element.self }

    fileprivate static func makeLooseCodec(in catalog: Catalog) -> AnyCodec {
        MappedCodec<[Element], Set>(SetElements.codec(in: catalog), unmap: { Array($0) }, map: { Set($0) })
    }
}

extension Dictionary: LooseContainer {
    fileprivate static var listElement: Any.Type? { nil }

    fileprivate static func makeLooseCodec(in catalog: Catalog) -> AnyCodec {
        // A dictionary whose keys are not strings is no object, but a caller may still hand one in.
        guard "" as Any is Key else { return CustomCodec(LooseValue<Self>(reader: nil)) }
        let (value, role): (Codec<Value>, LooseShape.Role) = (catalog.looseCodec(), LooseShape(of: Value.self).role)
        let rules: ElementRules = ElementRules(
            badElements: role == .other ? .failCollection : role == .enumeration ? .drop : .dropIfNull,
            isExact: role == .other)
        let reader: Codec<Self> = DictionaryCodec(
            keys: .data(read: { $0 as? Key }, write: { "\($0)" }),
            values: role == .other ? value : CustomCodec(ConvertedElement(value, opensText: false)), rules: rules)
        return CustomCodec(LooseValue<Self>(reader: reader))
    }
}
