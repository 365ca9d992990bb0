extension CodingKey {
    /// The key that an `@Observable` class gets for its registrar.
    static var registrarName: String { "_$observationRegistrar" }

    /// The name that an `@Observable` class declared for the property whose storage has the key `name`.
    ///
    /// Such a class is known by its registrar's key, which spares every client the Observation library.
    static func observedName(for name: String) -> String? {
        guard name.utf8.first == 0x5F, let registrar = Self(stringValue: registrarName),
            Runtime.caseName(of: registrar) == registrarName
        else { return nil }
        return String(name.dropFirst())
    }
}
