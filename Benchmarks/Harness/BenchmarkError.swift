/// A wrong argument, an unreadable file or a failed check, worded for the person who ran the program.
struct BenchmarkError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

/// Stops the run unless an entrant's result is the expected one: the time of a wrong answer means nothing.
func require(_ isRight: Bool, from entrant: String) throws {
    if !isRight { throw BenchmarkError("the result of \(entrant) differs from the baseline's") }
}
