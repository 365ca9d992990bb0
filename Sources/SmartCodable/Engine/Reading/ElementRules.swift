/// What becomes of an element of a collection that cannot be read.
package enum BadElements {
    /// It is dropped, but the collection fails if it has no readable element at all.
    case dropSome
    case drop, dropIfNull, useDefault
    /// The collection fails, unless the element can be nil. So no other element ever moves up.
    case keepPositions
    case failCollection

    init(_ strategy: SmartDecodingOption.BadElementStrategy) {
        self = strategy == .drop ? .drop : strategy == .useDefault ? .useDefault : .failCollection
    }

    /// Whether the collection may go on after the bad element at `cursor`.
    func spares(_ cursor: Cursor) -> Bool {
        cursor.fallsBack && self != .failCollection && (self != .dropIfNull || cursor.kind == .null)
    }
}

/// How a collection treats its elements, where that is not as the call says.
package struct ElementRules {
    /// What becomes of a bad element; nil for the call's choice.
    var badElements: BadElements?
    /// Elements are taken only as they are.
    var isExact: Bool

    package init(badElements: BadElements? = nil, isExact: Bool = false) {
        (self.badElements, self.isExact) = (badElements, isExact)
    }

    init(_ formats: Formats) { self.init(badElements: formats.badElements.map(BadElements.init)) }

    /// The collection's own rule, or else the call's, or else the one that loses no meaning.
    func rule(in context: DecodingContext, isPositional: Bool = false) -> BadElements {
        if context.gathersProblems { return .drop }
        return badElements ?? context.settings.badElements.map(BadElements.init)
            ?? (isPositional ? .keepPositions : .dropSome)
    }

    /// The mode in which the elements of the collection at `cursor` are read.
    @inline(__always)
    func mode(inside cursor: Cursor) -> Cursor.Mode {
        cursor.mode.intersection(isExact ? Cursor.Mode.inherited.subtracting(.tolerant) : .inherited)
    }
}

/// Keeps a collection of which nothing could be read from passing for an empty one.
struct Losses {
    private var first: ReadFailure?

    /// Notes that the element at `cursor` was dropped. An unknown case and a model that its own `validate()` has refused
    /// were understood, so a collection of only those is rightly empty.
    mutating func add(_ failure: ReadFailure, at cursor: Cursor, _ codec: AnyCodec, _ rule: BadElements) {
        guard first == nil, rule == .dropSome, failure.cause != .unknownCase, failure.cause != .refused else { return }
        let place: ReadFailure.Place = cursor.place(expecting: codec.expectedType)
        first = ReadFailure(.inside, because: failure, at: place, origin: failure.origin)
    }

    /// The failure of a collection that has this many elements left; nil if it stands.
    func failure(leaving count: Int) -> ReadFailure? { count == 0 ? first : nil }
}
