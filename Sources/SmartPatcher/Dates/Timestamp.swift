import Foundation

/// A count from 1970 whose unit was not declared.
package struct Timestamp {
    /// The units, largest first, each with how many of it make a second.
    package enum Unit: Double, CaseIterable {
        case seconds = 1
        case milliseconds = 1e3
        case microseconds = 1e6
        case nanoseconds = 1e9
    }

    /// The years 1 to 9999 in seconds since 1970. They start at `Date.distantPast`.
    package static var years: Range<Double> { -62_135_769_600..<253_402_300_800 }
    /// Whether a count of seconds is near enough to the present to be taken without a declared unit: in the years 1800
    /// to 2200, or one of the values that stand for never.
    package static func isPlausible(_ seconds: Double) -> Bool {
        let days: Double = Double(DateText.secondsPerDay)
        return (-5_364_662_400..<7_289_654_400).contains(seconds) || seconds == Date.distantFuture.timeIntervalSince1970
            || (years.lowerBound...years.lowerBound + 3 * days).contains(seconds)
            || (years.upperBound - 2 * days..<years.upperBound).contains(seconds)
    }

    package let unit: Unit
    private let seconds: Double

    var date: Date { Date(timeIntervalSince1970: seconds) }
    var isPlausible: Bool { Timestamp.isPlausible(seconds) }

    /// Takes the largest unit that puts the number within the years 1 to 9999; nil if none does.
    package init?(_ number: SmartNumber) {
        guard let count = number.double else { return nil }
        let years: Range<Double> = Timestamp.years
        func fits(_ unit: Unit) -> Bool {
            guard count / unit.rawValue == years.upperBound else { return years.contains(count / unit.rawValue) }
            // The last moments of 9999 are rounded to its end in a `Double`, so the digits have to decide.
            return number.decimal.map { $0 < Decimal(Int64(years.upperBound)) * Decimal(Int(unit.rawValue)) } ?? false
        }
        guard let unit = years.contains(count) ? .seconds : Unit.allCases.first(where: fits) else { return nil }
        (self.unit, seconds) = (unit, min(count / unit.rawValue, years.upperBound.nextDown))
    }
}
