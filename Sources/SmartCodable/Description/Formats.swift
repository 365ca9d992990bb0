/// How values are spelt where they stand. A type or a field declares them, and they reach every value inside it.
package struct Formats: Sendable {
    // These two also reach the fields of nested types that declare none of their own.
    var style: KeyStyle?
    package var dates: SmartDate.DateStrategy?
    // These end at the next type that has fields.
    package var badElements: SmartDecodingOption.BadElementStrategy?
    package var writesNumbersAsStrings: Bool = false

    /// What reaches the fields of a nested type.
    var inherited: Formats { Formats(style: style, dates: dates) }
    var hasOwnParts: Bool { badElements != nil || writesNumbersAsStrings }
    var isEmpty: Bool { style == nil && dates == nil && !hasOwnParts }

    /// These formats where they say something, and otherwise those that are inherited.
    func over(_ outer: Formats) -> Formats {
        var result: Formats = self
        (result.style, result.dates) = (style ?? outer.style, dates ?? outer.dates)
        return result
    }
}
