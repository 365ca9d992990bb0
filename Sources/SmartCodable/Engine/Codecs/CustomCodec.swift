/// How another module reads and writes a type. Swift lets it adopt a protocol of the package, but not subclass `Codec`.
package protocol CodecRules {
    associatedtype Value

    func read(at cursor: Cursor) throws(ReadFailure) -> Value
    func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure)
    func write(_ value: Value, to output: Output) throws

    /// Whether the type can be read in one pass, by the two `scan` functions.
    var isScanned: Bool { get }
    /// Reads the value that `pass` has come to into a slot that holds none. False, without moving, leaves it to `read`.
    func scan(into slot: UnsafeMutablePointer<Value>, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure) -> Bool
    /// Applies that value to another. False, without moving, leaves it to `update`.
    func scan(over value: UnsafeMutablePointer<Value>, from pass: OnePass, mode: Cursor.Mode) throws(ReadFailure)
        -> Bool
}

extension CodecRules {
    package func update(_ value: inout Value, at cursor: Cursor) throws(ReadFailure) { value = try read(at: cursor) }

    package var isScanned: Bool { false }
    package func scan(into slot: UnsafeMutablePointer<Value>, from pass: OnePass, mode: Cursor.Mode) -> Bool { false }
    package func scan(over value: UnsafeMutablePointer<Value>, from pass: OnePass, mode: Cursor.Mode) -> Bool { false }
}

package final class CustomCodec<Rules: CodecRules>: Codec<Rules.Value> {
    private let rules: Rules
    private let model: Codec<Rules.Value>?
    private let makeDefault: () -> Rules.Value?

    /// A codec that follows `rules`. If it is given another for the same type, it looks like that one to a property.
    package init(_ rules: Rules, like model: Codec<Rules.Value>? = nil, default: @escaping () -> Rules.Value? = { nil })
    {
        (self.rules, self.model, makeDefault) = (rules, model, `default`)
        super.init(
            shownType: model?.shownType ?? Rules.Value.self,
            traits: (model?.traits.intersection([.optional, .list]) ?? []).union(rules.isScanned ? .scanned : []))
    }

    override func isNone(_ value: Rules.Value) -> Bool { model?.isNone(value) ?? false }
    package override func defaultValue(at cursor: Cursor) -> Rules.Value? {
        makeDefault() ?? (isOptional ? model?.defaultValue(at: cursor) : super.defaultValue(at: cursor))
    }

    package override func read(at cursor: Cursor) throws(ReadFailure) -> Rules.Value { try rules.read(at: cursor) }

    package override func update(_ value: inout Rules.Value, at cursor: Cursor) throws(ReadFailure) {
        try rules.update(&value, at: cursor)
    }

    package override func scan(into slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode)
        throws(ReadFailure)
    {
        guard try !rules.scan(into: slot.assumingMemoryBound(to: Rules.Value.self), from: pass, mode: mode) else {
            return
        }
        try readPiece(into: slot, from: pass, mode: mode)
    }

    override func update(
        slot: UnsafeMutableRawPointer, from pass: OnePass, mode: Cursor.Mode, spare: UnsafeMutableRawPointer
    ) throws(ReadFailure) {
        guard try !rules.scan(over: slot.assumingMemoryBound(to: Rules.Value.self), from: pass, mode: mode) else {
            return
        }
        try super.update(slot: slot, from: pass, mode: mode, spare: spare)
    }

    package override func write(_ value: Rules.Value, to output: Output) throws { try rules.write(value, to: output) }
}
