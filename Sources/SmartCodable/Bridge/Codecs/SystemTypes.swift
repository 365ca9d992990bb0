import Foundation

/// Whether a type's `init(from:)` traps on a value that is out of its range, where others throw.
func trapsOnBadValues(_ type: Any.Type) -> Bool {
    type == IndexSet.self || type == CharacterSet.self || type == URLComponents.self
}

/// One of the system's types that read an object. Their initializers trust what they are given, and some trap on a
/// value that was made up, so they get no fallback.
protocol SystemType {}

extension Calendar: SystemType {}
extension CharacterSet: SystemType {}
extension CollectionDifference: SystemType {}
extension CollectionDifference.Change: SystemType {}
extension DateComponents: SystemType {}
extension DateInterval: SystemType {}
extension IndexPath: SystemType {}
extension IndexSet: SystemType {}
extension Locale: SystemType {}
extension Measurement: SystemType {}
extension PersonNameComponents: SystemType {}
extension TimeZone: SystemType {}
extension URLComponents: SystemType {}
@available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
extension Locale.Components: SystemType {}
@available(macOS 13, iOS 16, tvOS 16, watchOS 9, *)
extension Locale.Language: SystemType {}

/// What the system's own Codable types need, since they keep their contents in private and trust their input.
extension Cursor {
    /// The cursor at which to read a type that traps on bad values, unless one of those is here. It allows no
    /// conversion, which could make one.
    func safe(for type: Any.Type) throws(ReadFailure) -> Cursor {
        guard !Self.isFatal(try tree(), to: type) else { throw ReadFailure(.invalid) }
        return with(mode.subtracting(.tolerant))
    }

    private static func isFatal(_ json: SmartValue, to type: Any.Type) -> Bool {
        if type == CharacterSet.self { return json["bitmap"] == "" }
        if type == URLComponents.self {
            return json["scheme"]?.string.map(isScheme) == false || json["port"]?.number?.double ?? 0 < 0
        }
        return (json["indexes"]?.array ?? []).contains { range in
            let (start, length): (Int, Int) = (
                range["location"]?.number?.integer() ?? 0, range["length"]?.number?.integer() ?? 0
            )
            return start < 0 || length < 0 || length >= Int.max - start
        }
    }

    /// The grammar is that of RFC 3986, section 3.1.
    private static func isScheme(_ text: String) -> Bool {
        text.first?.isLetter == true
            && text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "+-.".contains($0)) }
    }

}
