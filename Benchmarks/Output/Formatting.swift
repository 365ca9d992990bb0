import Foundation

extension String {
    func padded(to width: Int, alignsRight: Bool = false) -> String {
        let blanks: String = String(repeating: " ", count: max(0, width - count))
        return alignsRight ? blanks + self : self + blanks
    }
}

extension Double {
    /// At least three significant digits, and never an exponent.
    var shortText: String { fixed(self == 0 || magnitude >= 100 ? 0 : magnitude >= 10 ? 1 : 2) }

    func fixed(_ places: Int) -> String { String(format: "%.\(places)f", self) }
}
