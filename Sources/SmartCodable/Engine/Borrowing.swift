/// Lends the value at an address. Code that is allowed to copy a value does so before it hands it on, and counts each
/// reference in it twice. Here that is not allowed.
@inline(__always)
func borrow<Value: ~Copyable, Result>(_ address: UnsafePointer<Value>, by body: (borrowing Value) throws -> Result)
    rethrows -> Result
{
    try body(address.pointee)
}
