/// In which directions a property is coded, for `@SmartField(access:)`.
public enum SmartAccess: Sendable {
    /// It is read and written.
    case readWrite
    /// It is read and never written, as an id that the server gives.
    case readOnly
    /// It is written and never read, as a password. It needs an initial value, unless it is optional.
    case writeOnly
}

/// What a model does with a key that no property has, for `@SmartModel(unknownKeys:)`.
public enum SmartUnknownKeys: Sendable {
    /// The key is passed over.
    case ignore
    /// The model fails.
    case refuse
}
