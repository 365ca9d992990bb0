import Foundation

/// How `swift format` is set up to lay code out.
package struct Layout {
    package var indentation: String = "  "
    package var lineLength: Int = 100

    package init() {}
}

/// Lines of Swift, broken where `swift format` would leave them alone.
struct SourceText {
    private(set) var text: String = ""
    private let layout: Layout
    private var depth: Int = 0

    init(_ layout: Layout) { self.layout = layout }

    private var room: Int { layout.lineLength - depth * (layout.indentation == "\t" ? 8 : layout.indentation.count) }

    func fits(_ line: String) -> Bool { line.utf8.count <= room }

    mutating func add(_ line: String, deeper: Int = 0) {
        text += line.isEmpty ? "\n" : String(repeating: layout.indentation, count: depth + deeper) + line + "\n"
    }

    /// Adds a line that may be broken between its parts.
    mutating func add(parts: [String]) {
        var (line, deeper): (String, Int) = (parts[0], 0)
        for part in parts.dropFirst() {
            if fits(String(repeating: layout.indentation, count: deeper) + line + " " + part) {
                line += " " + part
            } else {
                add(line, deeper: deeper)
                (line, deeper) = (part, 1)
            }
        }
        add(line, deeper: deeper)
    }

    /// Adds `head(a, b)tail`, with each argument on a line of its own if they do not fit on one.
    mutating func add(call head: String, _ arguments: [[String]], tail: String = "") {
        let whole: String = "\(head)(\(arguments.map { $0.joined(separator: " ") }.joined(separator: ", ")))\(tail)"
        guard !fits(whole) else { return add(whole) }
        add(head + "(")
        depth += 1
        for (position, argument) in arguments.enumerated() {
            add(
                parts: argument.dropLast() + [
                    argument[argument.count - 1] + (position < arguments.count - 1 ? "," : "")
                ])
        }
        depth -= 1
        add(")" + tail)
    }

    /// Adds the lines inside a pair of braces, of which the first has been added.
    mutating func addBody(_ body: (inout SourceText) -> Void) {
        let start: Int = text.utf8.count
        depth += 1
        body(&self)
        depth -= 1
        guard text.utf8.count == start, text.hasSuffix("{\n") else { return add("}") }
        text.removeLast()
        text += "}\n"
    }

    mutating func add(opening parts: [String]) {
        guard !fits(parts.joined(separator: " ") + " {}") else { return add(parts.joined(separator: " ") + " {") }
        add(parts[0])
        add(parts.dropFirst().joined(separator: " "), deeper: 1)
        add("{")
    }

    /// Adds a doc comment. Nothing in the text can end it, or change how the code around it is shown.
    mutating func add(comment: String?) {
        guard let comment else { return }
        let safe: String = String(
            String.UnicodeScalarView(comment.unicodeScalars.map { $0 == "\n" || $0.isShown ? $0 : " " }))
        var paragraphs: [[Substring]] = safe.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).map
        {
            $0.split(separator: " ").map(Substring.init)
        }
        while paragraphs.last?.isEmpty == true { paragraphs.removeLast() }
        for words in paragraphs.drop(while: \.isEmpty) {
            var line: String = "///"
            for word in words {
                if line.utf8.count > 3, line.utf8.count + 1 + word.utf8.count > room {
                    add(line)
                    line = "///"
                }
                line += " " + word
            }
            add(line)
        }
    }
}

extension String {
    /// The same number, with its digits in groups if it has many.
    var grouped: String {
        let digits: Substring = drop { $0 == "-" }.prefix(while: \.isNumber)
        guard digits.count > 6 else { return self }
        let marked: [String] = digits.enumerated().map {
            $0 > 0 && (digits.count - $0).isMultiple(of: 3) ? "_\($1)" : "\($1)"
        }
        return self[..<digits.startIndex] + marked.joined() + self[digits.endIndex...]
    }

    /// A Swift literal with this value.
    var literal: String {
        unicodeScalars.reduce(into: "\"") { text, scalar in
            let escapes: [Unicode.Scalar: String] = ["\"": "\\\"", "\\": "\\\\", "\n": "\\n", "\t": "\\t"]
            text +=
                escapes[scalar]
                ?? (scalar == " " || scalar.isShown ? String(scalar) : "\\u{\(String(scalar.value, radix: 16))}")
        } + "\""
    }
}

extension Unicode.Scalar {
    /// False for white space and for whatever steers a terminal or an editor.
    fileprivate var isShown: Bool {
        isASCII
            ? value > 0x20 && value < 0x7F
            : ![.control, .format].contains(properties.generalCategory) && !properties.isWhitespace
    }
}
