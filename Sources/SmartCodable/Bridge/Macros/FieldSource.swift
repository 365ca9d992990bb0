/// Where a macro's code gets the values of its fields, if not from an object of ours.
class FieldSource {
    var caseNumber: Int { -1 }
    /// A union's tag as it was sent.
    var tag: String? { nil }

    func nextValue<Value>(initial: () -> Value?) throws -> Value { throw ReadFailure(.invalid) }
}

/// The one value of a union's case, which has been read already.
final class KnownValue: FieldSource {
    private let value: Any
    private let number: Int

    init(_ value: Any, caseNumber: Int) { (self.value, number) = (value, caseNumber) }

    override var caseNumber: Int { number }
    override var tag: String? { value as? String }

    override func nextValue<Value>(initial: () -> Value?) throws -> Value {
        guard let value = value as? Value else { throw ReadFailure(.wrongType) }
        return value
    }
}
