import SmartCodable

/// The models of the reflection suite.
enum ReflectedModel: String, CaseIterable {
    case five = "5 properties"
    case twenty = "20 properties"
    case hundred = "100 properties"
    case subclass = "class of 3 levels"
    case wrappers
    case arguments = "wrapper arguments"

    var type: any SmartDecodable.Type {
        switch self {
        case .five: FiveProperties.self
        case .twenty: TwentyProperties.self
        case .hundred: HundredProperties.self
        case .subclass: LeafLevel.self
        case .wrappers: WrappedProperties.self
        case .arguments: WrapperArguments.self
        }
    }
}

/// How often any of those models has run its `init()`.
enum InitCalls {
    /// Only the main thread makes them.
    nonisolated(unsafe) static var count: Int = 0
}
