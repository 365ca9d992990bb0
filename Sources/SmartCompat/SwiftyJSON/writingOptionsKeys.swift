// swift-format-ignore: TypeNamesShouldBeCapitalized
/// The options of ``JSON/rawString(_:)``, spelt as in SwiftyJSON.
public enum writingOptionsKeys: Sendable {
    /// `JSONSerialization.WritingOptions`; `.prettyPrinted` unless given.
    case jsonSerialization
    /// A `Bool`: whether to write one line, shaped `{"a": 1,"b": null}`, whatever the writing options.
    case castNilToNSNull
    /// An `Int`: the deepest level that `castNilToNSNull` writes, the root being 1; 10 unless given.
    case maxObjextDepth
    /// A `String.Encoding`, which has no effect on a string.
    case encoding
}
