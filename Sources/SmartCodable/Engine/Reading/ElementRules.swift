/// What becomes of an element of a collection that cannot be read.
package enum BadElements {
    case drop, dropIfNull, failCollection, useDefault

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

    func rule(in context: DecodingContext) -> BadElements { badElements ?? BadElements(context.settings.badElements) }

    /// The mode in which the elements of the collection at `cursor` are read.
    @inline(__always)
    func mode(inside cursor: Cursor) -> Cursor.Mode {
        cursor.mode.intersection(isExact ? Cursor.Mode.inherited.subtracting(.tolerant) : .inherited)
    }
}
