extension Library {
    /// Further entrants of the `models`, `decode` and `encode` suites. To race another library, build these sources in a package
    /// that depends on it, with this one file replaced.
    static let others: [Library] = []
}
