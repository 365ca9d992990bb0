/// Lends the value at an address without copying it. Generic code copies `pointee` before it passes that to a function,
/// which retains and releases every reference in the value. Declaring `Value` as `~Copyable` forbids that copy.
@inline(__always)
func borrow<Value: ~Copyable, Result>(_ address: UnsafePointer<Value>, by body: (borrowing Value) throws -> Result)
    rethrows -> Result
{
    try body(address.pointee)
}

/// Lends the value inside an optional in the same way, and tells whether it has one.
@inline(__always)
func borrow<Value: ~Copyable>(valueOf optional: borrowing Value?, by body: (borrowing Value) throws -> Void) rethrows
    -> Bool
{
    switch optional {
    case .some(let value):
        try body(value)
        return true
    case .none: return false
    }
}
