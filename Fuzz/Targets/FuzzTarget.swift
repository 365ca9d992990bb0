/// Code that must keep its invariants on any bytes. libFuzzer and the tests drive the same targets.
package protocol FuzzTarget {
    /// Inputs to start from.
    static var seeds: [String] { get }

    /// Checks one input.
    /// - Throws: `BrokenInvariant`, or an error of the library where there must be none.
    static func check(_ input: UnsafeBufferPointer<UInt8>) throws
}

/// A promise that the library did not keep.
package struct BrokenInvariant: Error, CustomStringConvertible {
    package let description: String
}

/// Throws unless `condition` holds.
func require(_ condition: Bool, _ promise: @autoclosure () -> String, file: String = #fileID, line: Int = #line) throws
{
    if !condition { throw BrokenInvariant(description: "\(file):\(line): \(promise())") }
}

extension String {
    /// Whether the text stays on one line and cannot steer a terminal.
    var isOneSafeLine: Bool {
        unicodeScalars.allSatisfy { scalar in
            let category: Unicode.GeneralCategory = scalar.properties.generalCategory
            return category != .control && category != .lineSeparator && category != .paragraphSeparator
                && !scalar.properties.isBidiControl
        }
    }
}
