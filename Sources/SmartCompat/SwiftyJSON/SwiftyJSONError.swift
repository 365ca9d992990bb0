import Foundation
import SmartCore

/// Why a ``JSON`` value is missing, or cannot be merged or written.
public enum SwiftyJSONError: Int, Error, Sendable {
    /// The value is not one that JSON can hold.
    case unsupportedType = 999
    /// The array has no element at the index.
    case indexOutOfBounds = 900
    /// The nesting is deeper than 512 levels, or than the thread's stack allows.
    case elementTooDeep = 902
    /// The subscript does not suit the value, or two values to be merged differ in type.
    case wrongType = 901
    /// The dictionary has no such key.
    case notExist = 500
    /// The value cannot be written as a JSON document.
    case invalidJSON = 490
}

extension SwiftyJSONError: CustomNSError {
    /// The domain that SwiftyJSON's errors have.
    public static var errorDomain: String { "com.swiftyjson.SwiftyJSON" }

    /// The raw value.
    public var errorCode: Int { rawValue }

    /// The message, under `NSLocalizedDescriptionKey`.
    public var errorUserInfo: [String: Any] { [NSLocalizedDescriptionKey: message] }

    private var message: String {
        switch self {
        case .unsupportedType: "The value has a type that JSON cannot hold."
        case .indexOutOfBounds: "The array has no element at this index."
        case .elementTooDeep: "The nesting is deeper than \(Limits.depth) levels, or than this thread's stack allows."
        case .wrongType: "Couldn't merge, because the JSONs differ in type on top level."
        case .notExist: "The dictionary has no such key."
        case .invalidJSON: "Only an array or dictionary of JSON values, without NaN or infinity, can be written."
        }
    }
}
