import Foundation

/// Results go to standard output and all else to standard error, so that results can be piped.
enum Terminal {
    private static let isInteractive: Bool = isatty(STDERR_FILENO) != 0
    private static let eraseLine: String = "\r\u{1B}[K"

    static func show(_ text: String) {
        print(text)
        fflush(nil)
    }

    static func note(_ text: String) {
        clearProgress()
        writeToStandardError(text + "\n")
    }

    static func progress(_ text: String) { writeToStandardError(isInteractive ? eraseLine + text : text + "\n") }

    static func clearProgress() { if isInteractive { writeToStandardError(eraseLine) } }

    /// Runs `body` with standard output sent to the null device.
    static func discardingOutput<Result>(_ body: () throws -> Result) throws -> Result {
        fflush(nil)
        let saved: Int32 = dup(STDOUT_FILENO)
        let null: Int32 = open("/dev/null", O_WRONLY)
        defer { for descriptor in [saved, null] where descriptor >= 0 { close(descriptor) } }
        guard saved >= 0, null >= 0, dup2(null, STDOUT_FILENO) >= 0 else {
            throw BenchmarkError("cannot redirect standard output")
        }
        defer {
            fflush(nil)
            dup2(saved, STDOUT_FILENO)
        }
        return try body()
    }

    private static func writeToStandardError(_ text: String) { FileHandle.standardError.write(Data(text.utf8)) }
}
