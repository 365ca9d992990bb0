extension Field {
    /// The messages of the rules that a value breaks.
    func rulesBroken(by value: Any, in context: DecodingContext) -> [String] {
        rulesBroken(in: context) { rules[$0].holds(value, &$1) }
    }

    /// The same, where `holds` tests the rule at a position.
    @inline(__always)
    fileprivate func rulesBroken(in context: DecodingContext, holds: (Int, _ allowance: inout Int) -> Bool) -> [String]
    {
        var (messages, allowance): ([String], Int) = ([], context.patternAllowance)
        for position in rules.indices where !holds(position, &allowance) { messages.append(rules[position].message) }
        context.patternAllowance = allowance
        return messages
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
        let value: UnsafeMutablePointer<Value> = slot.assumingMemoryBound(to: Value.self)
        if needsNoCast, inner.isOptional, inner.isNone(value.pointee) { return }
        let broken: [String] = pass.withContext { context in
            needsNoCast
                ? field.rulesBroken(in: context) { field.rules[$0].holdsAt(slot, &$1) }
                : field.rulesBroken(by: inner.content(of: value.pointee), in: context)
        }
        guard !broken.isEmpty else { return }
        destroy(slot, count: 1)
        throw pass.outline(at: start, mode: mode).failure(breaking: broken)
    }
}
