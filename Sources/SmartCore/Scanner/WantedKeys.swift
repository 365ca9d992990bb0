/// The keys that the fields of a model may look for under any key style, which is without regard to case or separators.
package struct WantedKeys: ~Copyable {
    private var names: NameTable = NameTable()
    /// For each name, the field that wants it; nil if several do.
    private var fields: RawBuffer<Int?> = RawBuffer()

    package init() {}

    /// Adds a field's key, and the member that it leads into if it is a path.
    package mutating func add(_ key: String, for field: Int) {
        add(name: key, for: field)
        if key.utf8.contains(.dot) { add(name: key.keyPieces[0], for: field) }
    }

    private mutating func add(name: String, for field: Int) {
        // Only a key that is not plain needs the rules of Unicode, which are slow.
        let plain: String = RecordLayout.isPlain(name) ? name : KeyStyle.flexible.apply(to: name)
        let number: Int = plain.withBytes { Self.folding($0) { names.number(for: $0) } }
        if number == fields.count { fields.append(field) }
        if fields[unchecked: number] != field { fields[unchecked: number] = nil }
    }

    /// Whether just one field wants a plain key.
    package func hasOneField(for key: String) -> Bool {
        guard let number = key.withBytes({ number(of: $0) }) else { return false }
        return fields[unchecked: number] != nil
    }

    /// The number of a plain key that some field wants.
    func number(of key: Bytes) -> Int? { Self.folding(key) { names.find($0, likely: -1) } }

    /// Lends a key in small letters and without separators.
    @inline(__always)
    private static func folding<Result>(_ key: Bytes, _ body: (Bytes) -> Result) -> Result {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: key.count) { folded in
            var count: Int = 0
            for byte in key where byte != .underscore && byte != .minus && byte != .space {
                folded[count] = byte.placeInAlphabet < 26 ? byte.placeInAlphabet &+ UInt8(ascii: "a") : byte
                count &+= 1
            }
            return body(Bytes(start: folded.baseAddress, count: count))
        }
    }
}
