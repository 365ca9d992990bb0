import Foundation
import SmartCore

/// JSON text in every syntax: strict parsing is RFC 8259, leniency changes no valid text and reports all else, and
/// what is written reads back.
package enum TextTarget: FuzzTarget {
    private typealias Outcome = (value: SmartValue, repairs: [TextRepair])

    package static func check(_ input: UnsafeBufferPointer<UInt8>) throws {
        let strict: SmartValue? = try parse(input, syntax: [])?.value
        let isWide: Bool = input.prefix(2).contains { $0 == 0 || $0 >= 0xFE }
        try require(isWide || strict == ReferenceParser.value(of: Array(input)), "strict parsing is not RFC 8259")

        for syntax: Syntax in [.repairs, .json5, [.repairs, .json5], [.repairs, .json5, .impliedRootObject]] {
            let lenient: Outcome? = try parse(input, syntax: syntax)
            if let strict, strict.object != nil || !syntax.contains(.impliedRootObject) {
                try require(lenient?.value == strict && lenient?.repairs.count == 0, "leniency changed valid text")
            } else if let lenient {
                try require(syntax != .repairs || !lenient.repairs.isEmpty, "a repair was not reported")
                let reread: Outcome? = try lenient.value.description.withBytes { try parse($0, syntax: .repairs) }
                try require(reread?.value == lenient.value, "repaired text does not read back")
            }
        }
        guard let strict else { return }
        try checkWriting(strict)
        if !isWide { try checkWideForms(of: String(decoding: input, as: UTF8.self), value: strict) }
    }

    private static func parse(_ input: Bytes, syntax: Syntax) throws -> Outcome? {
        var repairs: [TextRepair]? = []
        do {
            let document: Document = try Document(parsing: input, syntax: syntax, repairs: &repairs)
            defer { document.deallocate() }
            try require(repairs?.allSatisfy { $0.node < document.count } == true, "a repair outside the document")
            try checkLookUp(in: document)
            return (try document.value(at: 0), repairs ?? [])
        } catch let error as SmartParseError {
            try require(error.line >= 1 && error.column >= 1 && error.offset >= 0, "an error without a place")
            try require(error.description.isOneSafeLine, "an error broke its line")
            return nil
        }
    }

    /// Of repeated keys the first is found, wherever the search starts.
    private static func checkLookUp(in document: Document) throws {
        for object in 0..<document.count where document[object].kind == .object && document.isScannable(object) {
            var cursor: Int = object + 1
            let members: [String: Int] = document.members(of: object)
            for key in Array(document.keys(of: object)) + document.keys(of: object).reversed() {
                let found: Int? = document.value(forKey: document.text(of: document[key]), in: object, cursor: &cursor)
                try require(found == members[document.string(at: key)], "a key led to another value")
            }
        }
    }

    private static func checkWriting(_ value: SmartValue) throws {
        for options: SmartValue.WritingOptions in [[], [.prettyPrinted, .sortedKeys, .escapingSlashes]] {
            let written: Data = try value.jsonData(options: options)
            try require(ReferenceParser.value(of: Array(written)) == value, "the writer changed the value")
        }
        let built: Document = try DocumentBuilder.document(from: value)
        defer { built.deallocate() }
        try require(try built.value(at: 0) == value, "the builder changed the value")
    }

    private static func checkWideForms(of text: String, value: SmartValue) throws {
        let little: [UInt8] = text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
        let big: [UInt8] = text.unicodeScalars.flatMap { withUnsafeBytes(of: $0.value.bigEndian, Array.init) }
        try require(try SmartValue(parsing: Data(little)) == value, "UTF-16 gives another value")
        try require(try SmartValue(parsing: Data(big)) == value, "UTF-32 gives another value")
    }

    package static var seeds: [String] {
        [
            #"{"a":[1,-2.5e+3,true,false,null],"a":{},"a long key of many bytes":"and a long value too"}"#,
            #"["\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00","é名😀",{"\u0061":1,"a":2}]"#,
            "\u{FEFF}{\r\n        \"a\" : [\n\t]\r}",
            "[1,/* c */ NaN, -Infinity, \"\\ud800\t\", // d\n]",
            "{unquoted: 'it\\'s \\x41\\\n\\0\\v', $é\\u0062: +0x1F, c: .5, d: 5.,\u{A0}}",
            "a: 1, \"b\": 2", "[\01\0]\0", "\0\0\0[\0\0\0]", "<html>", "{} {}",
            String(repeating: "[{\"k\":", count: 32) + "0" + String(repeating: ",\"k\":1}]", count: 32),
        ]
    }
}
