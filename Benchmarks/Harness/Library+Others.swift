extension Library {
    /// Further entrants of the `models`, `decode` and `encode` suites. To race another library, add it as a dependency to
    /// a copy of this package, and list it here.
    static let others: [Library] = []
}
