extension Field {
    /// The messages of the rules that a value breaks.
    func rulesBroken(by value: Any, in context: DecodingContext) -> [String] {
        var allowance: Int = context.patternAllowance
        defer { context.patternAllowance = allowance }
        return rules.compactMap { $0.holds(value, &allowance) ? nil : $0.message }
    }
}

extension Cursor {
    /// The failure of the value here, which breaks rules.
    @inline(never)
    func failure(breaking messages: [String]) -> ReadFailure {
        refusal(.brokenRule, messages.map { $0.hasSuffix(".") ? $0 : $0 + "." }.joined(separator: " "))
    }
}

/// Checks a field's rules on a value that is read straight from the text. In the general way `Property` checks them.
final class RuledCodec<Value>: Codec<Value> {
    private let inner: Unmanaged<AnyCodec>
    private let field: Field

    init(_ inner: AnyCodec, for field: Field) {
        (self.inner, self.field) = (.passUnretained(inner), field)
        super.init()
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let start: Int = pass.scanner.position
        try inner.takeUnretainedValue().scan(into: slot, from: pass, mode: mode)
        let broken: [String] = field.rulesBroken(
            by: inner.takeUnretainedValue().content(of: slot.assumingMemoryBound(to: Value.self).pointee),
            in: pass.context)
        guard !broken.isEmpty else { return }
        destroy(slot, count: 1)
        throw pass.outline(at: start, mode: mode).failure(breaking: broken)
    }
}
