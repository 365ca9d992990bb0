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
    private let inner: Unmanaged<Codec<Value>>
    private let field: Field
    /// Each rule is about this very type, or the one inside this optional.
    private let needsNoCast: Bool

    init(_ inner: AnyCodec, for field: Field) {
        (self.inner, self.field) = (.passUnretained(unsafeDowncast(inner, to: Codec<Value>.self)), field)
        needsNoCast = field.rules.allSatisfy { (inner.isOptional ? $0.types.optional : $0.types.plain) == Value.self }
        super.init()
    }

    override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) {
        let start: Int = pass.scanner.position
        let inner: Codec<Value> = inner.takeUnretainedValue()
        try inner.scan(into: slot, from: pass, mode: mode)
        if needsNoCast, inner.isOptional, inner.isNone(slot.assumingMemoryBound(to: Value.self).pointee) { return }
        var broken: [String] = []
        if needsNoCast {
            pass.withContext { context in
                for position in field.rules.indices
                where !field.rules[position].holdsAt(slot, &context.patternAllowance) {
                    broken.append(field.rules[position].message)
                }
            }
        } else {
            broken = field.rulesBroken(
                by: inner.content(of: slot.assumingMemoryBound(to: Value.self).pointee), in: pass.context)
        }
        guard !broken.isEmpty else { return }
        destroy(slot, count: 1)
        throw pass.outline(at: start, mode: mode).failure(breaking: broken)
    }
}
