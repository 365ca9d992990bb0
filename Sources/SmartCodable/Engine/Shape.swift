/// The JSON that a codec writes, with mapped keys and no other setting, and that it reads back with no loss.
///
/// Each codec says its own in `shape(at:)`. A shape knows nothing of how a schema spells it.
indirect enum Shape {
    case anything
    case null
    case boolean
    /// A bound is nil where it is too far off to be worth saying.
    case integer(minimum: Int64?, maximum: Int64?)
    case number
    case text(Format?)
    /// One of these very values.
    case choice([SmartValue])
    /// Any value but these.
    case noneOf([SmartValue])
    case nullable(Shape)
    case list(Shape)
    case dictionary(keys: Shape, values: Shape)
    case object([Member])
    case either([Shape])
    /// The objects of a union: one for each tag, and one for any other tag if the union keeps such.
    case cases([Shape], other: Shape?)
    /// A shape with a sentence that says what its structure cannot, such as the unit of a number.
    case explained(Shape, String)
    /// A shape whose values have to pass a rule.
    case ruled(Shape, Rule)
    /// An object that may have no other members than those that it lists.
    case closed(Shape)
    /// A model or a union. Its shape is made on request, since it may hold itself.
    case named(Name, () -> Shape)
    /// Nothing true can be said, for this reason.
    case unknown(String)

    enum Format: Hashable {
        case dateTime, day, url, uuid, base64, wholeNumber, hexColor
    }

    struct Name: Hashable {
        let text: String
        /// One type has a table for each set of formats that reaches it.
        private let table: ObjectIdentifier

        init(_ table: BoundTable) { (text, self.table) = (name(of: table.table.type), ObjectIdentifier(table)) }
    }

    /// One property of an object.
    struct Member {
        /// What the source code calls it.
        var name: String
        /// The steps of its key. There are none if its own members lie in the enclosing object.
        var keys: [String]
        var shape: Shape
        var presence: Presence
        var summary: String?
        /// It names the case of a union, and takes the place of any other member with its key.
        var isTag: Bool = false
        var access: SmartAccess = .readWrite
    }

    /// When a member is written, and whether it may be missing on reading.
    enum Presence {
        /// It is always written, and has to be there.
        case required
        /// It is always written, but something stands in for it.
        case defaulted
        /// It is left out for nil, for which null may be written too.
        case omittedIfNil
        /// It may be left out, and null would mean something else.
        case mayBeAbsent
    }

    /// What is there when it is not null, if it may be null.
    var unlessNull: Shape? { if case .nullable(let inner) = self { inner } else { nil } }

    static func seconds(since year: Int) -> Shape { .explained(.number, "Seconds since \(year)-01-01 UTC.") }

    /// The shape of a boolean, string or number.
    static func scalar(_ type: Any.Type) -> Shape {
        func integer<Whole: FixedWidthInteger>(_ type: Whole.Type) -> Shape {
            Whole.bitWidth < Int64.bitWidth
                ? .integer(minimum: Int64(Whole.min), maximum: Int64(Whole.max))
                : .integer(minimum: Whole.isSigned ? nil : 0, maximum: nil)
        }
        if let type = type as? any FixedWidthInteger.Type { return integer(type) }
        return type == Bool.self ? .boolean : type == String.self ? .text(nil) : .number
    }
}

/// A transformer of our own, which can tell what it writes.
protocol ShapedTransformer {
    var shape: Shape { get }
}

extension Transformer {
    /// What is written for a value whose codec would write `usual`.
    func shape(replacing usual: Shape) -> Shape {
        if let inner = usual.unlessNull { return .nullable(shape(replacing: inner)) }
        return (base as? any ShapedTransformer)?.shape
            ?? .unknown("its transformer, \(name(of: type(of: base))), may read and write anything")
    }
}

/// The cases of a type that lists them; nil for any other type.
func listedCases<Value>(of type: Value.Type) -> [Value]? {
    func open<Listed: CaseIterable>(_ type: Listed.Type) -> [Value] { Listed.allCases.compactMap { $0 as? Value } }
    return (type as? any CaseIterable.Type).map { open($0) }
}
