import Foundation
import SmartCore

extension JSON {
    /// A number or boolean; nil for anything else. Setting nil stores null.
    public var number: NSNumber? {
        get {
            switch tree {
            case .bool(let flag): NSNumber(value: flag)
            case .number(let number) where note == .float: NSNumber(value: number.nearestFloat)
            case .number(let number) where note == .decimal: NSDecimalNumber(decimal: number.decimal ?? .nan)
            case .number(let number): number.object
            default: nil
            }
        }
        set { self = newValue.map { JSON($0) } ?? .null }
    }

    /// Like ``number``, but it also reads up to 38 digits that a string starts with, and gives 0 in place of nil.
    public var numberValue: NSNumber {
        get {
            guard case .string = tree, let leading = looseNumber else { return number ?? NSNumber(value: 0) }
            return leading.decimal.map { NSDecimalNumber(decimal: $0) } ?? NSNumber(value: leading.nearestDouble)
        }
        set { number = newValue }
    }

    /// A number or boolean as `Double`; nil for anything else. Setting nil stores null.
    public var double: Double? {
        get { strictNumber?.nearestDouble }
        set { self = JSON(tree: newValue.map { .number(SmartNumber($0)) } ?? .null) }
    }

    /// Like ``double``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var doubleValue: Double {
        get { looseNumber?.nearestDouble ?? 0 }
        set { double = newValue }
    }

    /// A number or boolean as `Float`; nil for anything else. Setting nil stores null.
    public var float: Float? {
        get { strictNumber?.nearestFloat }
        set { self = newValue.map { JSON(tree: .number(SmartNumber($0)), note: .float) } ?? .null }
    }

    /// Like ``float``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var floatValue: Float {
        get { looseNumber?.nearestFloat ?? 0 }
        set { float = newValue }
    }

    /// What the optional getters read.
    @inline(__always)
    var strictNumber: SmartNumber? {
        switch tree {
        // The tree holds the shortest digits of a `Float`, which are not quite its value.
        case .number(let number): note == .float ? SmartNumber(Double(number.nearestFloat)) : number
        case .bool(let flag): SmartNumber(flag ? 1 : 0)
        default: nil
        }
    }

    /// What the getters named `…Value` read.
    @inline(__always)
    var looseNumber: SmartNumber? {
        if case .string(let text) = tree { return text.withBytes { SmartNumber(loose: $0.trimmed.leadingNumber) } }
        return strictNumber
    }
}
