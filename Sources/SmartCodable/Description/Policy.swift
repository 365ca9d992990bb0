/// The rules in which the kinds of model differ, as a row of data that the one reader consults.
///
/// The protocol that a model adopts picks its row, and no macro changes it. A type that is only Codable is read under
/// the row of the model around it, and at the root under `careful`.
package struct Policy: OptionSet {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    /// A type's default, such as 0, stands in for a value that has no initial one, unless the settings forbid it.
    static var usesTypeDefaults: Policy { Policy(rawValue: 1) }
    /// Null counts as a missing key even for an optional, which therefore keeps its initial value.
    static var ignoresNull: Policy { Policy(rawValue: 2) }
    /// No value is taken for one of another shape, as a string otherwise is for the list that it spells.
    static var keepsShapes: Policy { Policy(rawValue: 4) }
    /// A model that stands in for a missing one is taken as it is, with no hook and no look at its required fields.
    static var trustsStandIns: Policy { Policy(rawValue: 8) }
    /// Of a field's keys the first that is there counts, even if it holds null or its path ends early at a scalar.
    static var takesFirstKey: Policy { Policy(rawValue: 16) }

    /// A date with two readings gets the more usual one, and is reported. Otherwise it is refused.
    static var guessesDates: Policy { Policy(rawValue: 32) }
    /// A transformer only has the first try: a Bool, String or number that it refuses is read in the usual way, and a
    /// value that it does not write is written so.
    static var bypassesTransformers: Policy { Policy(rawValue: 64) }

    /// For `@SmartModel` and `@SmartUnion`: nothing is invented, and null means nil.
    static var careful: Policy { [] }
    /// For `SmartCodableX`, as SmartCodable's users expect.
    static var smartCodable: Policy { [.usesTypeDefaults, .ignoresNull, .guessesDates, .bypassesTransformers] }
    /// For `Convertible`, as KakaJSON's users expect.
    package static var kakaJSON: Policy {
        [.ignoresNull, .keepsShapes, .trustsStandIns, .takesFirstKey]
    }
}
