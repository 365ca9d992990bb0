/// A compiler error about the declaration that a macro is attached to.
package struct MacroError: Error, Equatable, Sendable {
    /// What is wrong, and what to do about it.
    package let message: String
    /// The place of the fault, in UTF-8 bytes from the start of the declaration's text.
    package let offset: Int

    init(_ message: String, at offset: Int) {
        self.message = message
        self.offset = offset
    }

    /// An error for text that the scanner does not understand, and where it may therefore have missed a member.
    static func unreadable(_ cause: String, at offset: Int) -> MacroError {
        MacroError("the macro cannot read this declaration: \(cause)", at: offset)
    }
}
