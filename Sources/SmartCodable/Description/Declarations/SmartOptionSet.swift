/// An option set that a model reads from a list of names, and writes as one.
///
///     struct Rights: SmartOptionSet {
///         let rawValue: Int
///         static let read = Rights(rawValue: 1), write = Rights(rawValue: 2)
///         static var optionNames: KeyValuePairs<String, Rights> { ["read": .read, "write": .write] }
///     }
///
/// An unknown name is dropped and reported. The raw value is read too, and is written if no names add up to the set.
public protocol SmartOptionSet: OptionSet, Codable {
    /// The name of each option, in the order in which they are written.
    static var optionNames: KeyValuePairs<String, Self> { get }
}
