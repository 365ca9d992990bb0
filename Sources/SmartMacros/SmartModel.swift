import Foundation

/// Makes a struct or a class a model whose declaration is its whole contract.
///
/// ```swift
/// @SmartModel struct Repo {
///     let id: Int           // required: "7" converts, but nothing is invented
///     let license: String?  // nil if absent or unusable
///     var stars = 0         // falls back to its initial value
///     @SmartField("html_url", "links.web") let page: URL
/// }
///
/// Repo.deserialize(from: #"{"id": "7", "links": {"web": "https://example.com"}}"#)  // 7, nil, 0, the URL
/// ```
///
/// The type becomes Codable, with the same keys and initial values under any coder, or only `Decodable` or `Encodable`
/// if it lists just that and is a struct or a final class. A struct keeps its memberwise initializer. `didFinishMapping()` and `validate()` are called if
/// the type has them. Static, lazy and computed properties are skipped, and a weak one is ignored.
///
/// The macro never changes a model's policy: one that adopts `SmartCodableX` keeps that protocol's rules and mappings.
///
/// - Parameters:
///   - keys: The style of the type's keys in both directions, in place of the call's.
///     It reaches nested types that declare none.
///   - dates: The format of every date in the type, and in nested types that declare none.
///   - unknownKeys: Whether a key that no property has fails the model.
///   - codableSuperclass: Whether the superclass is Codable. A macro cannot see that, so say it if the compiler asks.
@attached(
    member, conformances: Decodable, Encodable, SmartDeclaredModel, SmartMappable,
    names: named(CodingKeys), named(_smartTable), named(_smartWrite), named(_smartDefault), named(_smartIsCodedByHand),
    named(init()),
    named(init(_smart:)), named(init(from:)), named(encode(to:)), named(didFinishMapping), named(validate))
@attached(
    extension, conformances: Decodable, Encodable, SmartDeclaredModel, _SmartModelKind, _SmartDirect,
    names: named(init(_smart:)),
    named(init(from:)), named(encode(to:)))
public macro SmartModel(
    keys: JSONDecoder.SmartKeyDecodingStrategy? = nil, dates: SmartDate.DateStrategy? = nil,
    unknownKeys: SmartUnknownKeys = .ignore, codableSuperclass: Bool? = nil
) =
    #externalMacro(module: "SmartMacrosPlugin", type: "SmartModel")
