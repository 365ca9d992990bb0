/// Lends the value at an address without copying it. Generic code copies `pointee` before it passes that to a function,
/// which retains and releases every reference in the value. Declaring `Value` as `~Copyable` forbids that copy.
@inline(__always)
func borrow<Value: ~Copyable, Result>(_ address: UnsafePointer<Value>, by body: (borrowing Value) throws -> Result)
    rethrows -> Result
{
    try body(address.pointee)
}
