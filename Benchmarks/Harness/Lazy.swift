/// A value that is made when it is first needed, so that rows which are not selected cost nothing.
final class Lazy<Value> {
    private let make: () throws -> Value
    private var stored: Value?

    init(_ make: @escaping () throws -> Value) { self.make = make }

    /// Takes a value that was made in the same way elsewhere, unless there is one already.
    func offer(_ value: Value) { if stored == nil { stored = value } }

    var value: Value {
        get throws {
            if let stored { return stored }
            let made: Value = try make()
            stored = made
            return made
        }
    }
}
