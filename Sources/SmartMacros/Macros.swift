@_exported import SmartCodable

/// Makes a subclass decode and encode its own properties, in one object with those that it inherits.
///
/// Swift synthesizes Codable for a base class only, and skips what a subclass adds. This macro writes
/// `CodingKeys`, `init(from:)`, `encode(to:)` and, unless the class has one, `required init()`.
///
/// ```swift
/// class Craft: SmartCodable { var name = ""; required init() {} }
/// @SmartSubclass class Boat: Craft { var hulls = 1 }
///
/// Boat.deserialize(from: #"{"name": "Tern", "hulls": "2"}"#)  // "Tern", 2
/// ```
///
/// A property whose key is missing keeps its initial value, under any decoder. Static, lazy and computed properties
/// are skipped, and a `let` with a value is only encoded.
///
/// Generic, nested, local, public, open and `@Observable` classes work. Your own `CodingKeys` choose and name the
/// properties, as they do for a synthesized conformance.
///
/// | Property | How it is coded |
/// |---|---|
/// | A stored `var`, even private, weak, in a tuple, in `#if` or with no type annotation | Both ways |
/// | With a property wrapper | By the wrapper |
/// | With `willSet` or `didSet` | Both ways; observers do not run |
/// | With no initial value | Both ways; write `required init()` to set it |
/// | Overriding or `@NSManaged` | Not at all |
///
/// Under other decoders, null keeps the initial value if the type cannot be nil, and a value of the wrong type throws.
///
/// A macro sees only text, so an unknown attribute on a property counts as a wrapper, unless its name ends in `Actor`.
/// Where that is wrong the expansion does not compile; leave the property out with your own `CodingKeys`.
@attached(
    member, conformances: Decodable, Encodable, SmartDeclaredModel, SmartMappable,
    names: named(CodingKeys), named(_smartTable), named(_smartOwnTable), named(init()), named(init(from:)),
    named(encode(to:)))
public macro SmartSubclass() = #externalMacro(module: "SmartMacrosPlugin", type: "SmartSubclass")

/// Gives an enum with raw values an explicit Codable conformance, as SwiftData needs inside a composite attribute.
///
/// ```swift
/// @RawCodable enum Grade: String { case fine, coarse }
/// ```
///
/// The enum is coded as its raw value, of any Codable type, with one single-value container and the standard library
/// alone. An unknown one throws `DecodingError.dataCorrupted`, described as `Unknown Grade raw value: medium`.
@attached(member, conformances: RawRepresentable, names: named(init(from:)), named(encode(to:)))
@attached(extension, conformances: Decodable, Encodable)
public macro RawCodable() = #externalMacro(module: "SmartMacrosPlugin", type: "RawCodable")

/// Makes an enum Codable as an object in which one key, the tag, names the case.
///
/// ```swift
/// @SmartUnion(tag: "kind", fallback: "unknown")
/// enum Block { case quote(Quote), divider, unknown }  // {"kind": "quote", "text": "hi"}
/// ```
///
/// A case holds nothing, one value without a label, or values with labels that serve as their keys.
///
/// Each case is read as a `@SmartModel` is: the default of a labelled value is its initial value, and nothing is
/// invented. The enum gets `deserialize` and `toJSONString`, and its `didFinishMapping()` and `validate()` are called if
/// it has them. An enum that lists only `Decodable`, or only `Encodable`, gets only that half.
///
/// The tag may stand anywhere in the object, and is written in place of any payload property with its key. Under a key
/// strategy, give keys as a property would spell them: `"blockType"` for `block_type`.
///
/// A fallback case that holds a `String` keeps the tag, or `""` if there was none, and is written with that tag. One
/// that holds any other Codable type keeps the whole object, and is written as that object. A value that is no object
/// fails.
///
/// - Parameters:
///   - tag: The key or dotted path of the tag. Its value is the name of a case, or what `@SmartTag` gives.
///   - payload: The key or dotted path under which a case's values lie. Without one, they lie beside the tag.
///   - fallback: The case for a tag that is unknown or missing. Without one, such a value fails to decode.
///   - keys: The style of the labels, and of the keys of nested types that declare none.
///   - dates: The format of every date in the cases, and in nested types that declare none.
@attached(
    member,
    names: named(init(from:)), named(encode(to:)), named(_smartTable), named(init(_smart:)), named(_smartWrite))
@attached(extension, conformances: Decodable, Encodable, SmartDeclaredModel, _SmartModelKind, _SmartDirect)
public macro SmartUnion(
    tag: String, payload: String? = nil, fallback: String? = nil, keys: JSONDecoder.SmartKeyDecodingStrategy? = nil,
    dates: SmartDate.DateStrategy? = nil
) =
    #externalMacro(module: "SmartMacrosPlugin", type: "SmartUnion")

/// Makes an enum Codable with no member for its tag.
///
/// ```swift
/// @SmartUnion(.untagged) enum Customer { case id(String), object(Account) }  // "cus_1", or {"id": …}
/// @SmartUnion(.external) enum Shape { case circle(radius: Double), empty }   // {"circle": {"radius": 2}}, or "empty"
/// ```
///
/// Under another library's coder, such a union is read and written as a tree, without that coder's strategies.
@attached(
    member, names: named(init(from:)), named(encode(to:)), named(_smartTable), named(init(_smart:)), named(_smartWrite))
@attached(extension, conformances: Decodable, Encodable, SmartDeclaredModel, _SmartModelKind, _SmartDirect)
public macro SmartUnion(
    _ style: SmartUnionStyle, fallback: String? = nil, keys: JSONDecoder.SmartKeyDecodingStrategy? = nil,
    dates: SmartDate.DateStrategy? = nil
) =
    #externalMacro(module: "SmartMacrosPlugin", type: "SmartUnion")

/// How a union tells its case, if not by a member.
public struct SmartUnionStyle: Sendable {
    /// Only the shape of the value tells. A case with no value is null.
    ///
    /// The case that fits best is taken: one that fits as it is, or else with conversions, or else with fallbacks. Among
    /// equals it is the one that reads the most members, and then the first. The hooks of a model may run for a case that
    /// is tried and not taken.
    public static let untagged: SmartUnionStyle = SmartUnionStyle()
    /// The tag is the one key of an object, or a string by itself for a case with no value.
    public static let external: SmartUnionStyle = SmartUnionStyle()
}

/// Gives one case of a union tags other than its name. Each is read, and the first is written.
@attached(peer)
public macro SmartTag(_ tag: String, _ others: String...) =
    #externalMacro(module: "SmartMacrosPlugin", type: "SmartTag")

/// Gives one case of a union numbers as its tags. The same digits in a string match too.
@attached(peer)
public macro SmartTag(_ tag: Int, _ others: Int...) = #externalMacro(module: "SmartMacrosPlugin", type: "SmartTag")

/// Gives one case of a union a Boolean as its tag.
@attached(peer)
public macro SmartTag(_ tag: Bool) = #externalMacro(module: "SmartMacrosPlugin", type: "SmartTag")
