/// One stored property of a struct or class.
package struct StoredField: Sendable {
    /// The name of the storage: a wrapped property `x` is stored as `_x`.
    package let name: String
    package let type: Any.Type
    /// The type that declares it.
    package let owner: Any.Type
    /// Its place among the type's fields, inherited ones first.
    package let position: Int
    /// Bytes from the start of the value or object. Nil if the layout came from `Mirror`.
    package let offset: Int?
    /// False for weak and unowned storage, which does not hold a plain value of `type` and must be left alone.
    package let isStrong: Bool
    package let isVar: Bool
}
