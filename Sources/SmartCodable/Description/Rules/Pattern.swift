import Foundation

/// A regular expression as JSON Schema means it, whose time on hostile text is bounded.
struct Pattern {
    /// Foundation reports its progress once in every 10,000 steps, so allowances are counted in that unit.
    static var allowanceOfCall: Int { 1000 }
    private static var charactersPerUnit: Int { 100 }

    private let expression: NSRegularExpression

    init?(_ source: String) {
        // A search would also report each position that it tries, so the expression does its own searching.
        guard (try? NSRegularExpression(pattern: Self.translated(source))) != nil,
            let expression = try? NSRegularExpression(pattern: #"[\s\S]*?(?:\#(Self.translated(source)))"#)
        else { return nil }
        self.expression = expression
    }

    func isFound(in text: String, allowance: inout Int) -> Bool {
        let length: Int = text.utf16.count
        var (isFound, left): (Bool, Int) = (false, allowance + length / Self.charactersPerUnit)
        expression.enumerateMatches(
            in: text, options: [.anchored, .reportProgress], range: NSRange(location: 0, length: length)
        ) { match, _, stop in
            if match == nil { left -= 1 } else { isFound = true }
            if isFound || left < 0 { stop.pointee = true }
        }
        allowance = max(0, min(allowance, left))
        return isFound
    }

    /// Spells for Foundation what ECMAScript means otherwise. Foundation's `$` would let a last line feed through.
    private static func translated(_ source: String) -> String {
        let classes: [Unicode.Scalar: String] = [
            "d": "[0-9]", "D": "[^0-9]", "w": "[A-Za-z0-9_]", "W": "[^A-Za-z0-9_]",
        ]
        var (result, isEscaped, isInClass): (String, Bool, Bool) = ("", false, false)
        for scalar in source.unicodeScalars {
            switch scalar {
            case _ where isEscaped: result += classes[scalar] ?? "\\\(scalar)"
            case "\\": break
            case "$" where !isInClass: result += #"\z"#
            case "[" where isInClass, "&" where isInClass, ":" where isInClass, "{" where isInClass,
                "$" where isInClass:
                result += "\\\(scalar)"
            default:
                isInClass = scalar == "[" || (isInClass && scalar != "]")
                result.unicodeScalars.append(scalar)
            }
            isEscaped = !isEscaped && scalar == "\\"
        }
        return isEscaped ? result + "\\" : result
    }
}
