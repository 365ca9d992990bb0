import Foundation
import SmartCore

extension JSON: RawRepresentable {
    /// Copies Swift or Foundation values, another `JSON` or a `SmartValue`. `Data` is parsed; a string never is.
    ///
    /// Data that is no JSON array or object gives null. A value that JSON cannot hold has the type `.unknown` and
    /// the error `unsupportedType`; inside a container it keeps its place. Nesting beyond 512 levels, as in a
    /// collection that holds itself, makes the whole value unknown with `elementTooDeep`.
    public init(_ object: Any) { self = TreeBuilder.json(from: object, parsesData: true) }

    /// Like ``init(_:)``, but nil where that gives an unknown value.
    public init?(rawValue: Any) {
        self.init(rawValue)
        if note == .unknown { return nil }
    }

    /// The same as ``object``.
    public var rawValue: Any { object }

    /// The value as `NSNumber`, `Bool`, `String`, `NSNull`, `[Any]` or `[String: Any]`, built anew at each read.
    ///
    /// Setting it works as ``init(_:)`` does, except that `Data` is not supported.
    public var object: Any {
        get {
            if type == .number, let number { return number }
            return tree.fold(
                scalar: JSON.object(for:), array: { $0 },
                object: { Dictionary(zip($0, $1)) { first, _ in first } })
        }
        set { self = TreeBuilder.json(from: newValue, parsesData: false) }
    }

    /// The elements as ``object`` gives them, if this is an array. Setting nil stores null.
    public var arrayObject: [Any]? {
        get { type == .array ? object as? [Any] : nil }
        set { self = newValue.map { JSON($0) } ?? .null }
    }

    /// The members as ``object`` gives them, if this is a dictionary. Setting nil stores null.
    public var dictionaryObject: [String: Any]? {
        get { type == .dictionary ? object as? [String: Any] : nil }
        set { self = newValue.map { JSON($0) } ?? .null }
    }

    private static func object(for scalar: SmartValue) -> Any {
        switch scalar {
        case .bool(let flag): flag
        case .string(let text): text
        case .number(let number) where !number.isUnknown: number.object
        default: NSNull()
        }
    }
}
