extension String {
    /// The pieces of a dotted key; just the key if it has no dot, or an empty piece. A dot after a backslash is part of
    /// its piece, so that `@odata\.type` is one key.
    package var keyPieces: [String] {
        guard utf8.contains(.dot) else { return [self] }
        var pieces: [String] = []
        for piece in unicodeScalars.split(separator: ".", omittingEmptySubsequences: false).map({ String($0) }) {
            guard let last = pieces.last, last.unicodeScalars.last == "\\" else {
                pieces.append(piece)
                continue
            }
            pieces[pieces.count - 1] = String(last.unicodeScalars.dropLast()) + "." + piece
        }
        return pieces.contains("") ? [self] : pieces
    }

    /// Whether the key has a backslash before a dot, and so does not stand for its own text.
    package var hasEscapedDot: Bool { utf8.contains(.backslash) && keyPieces.joined(separator: ".") != self }

    /// The key that stands for this very text, even if that has dots.
    package var asOneKey: String {
        unicodeScalars.split(separator: ".", omittingEmptySubsequences: false).map { String($0) }.joined(
            separator: "\\.")
    }

    /// The position in a list that a piece of a key stands for, if it is written as a list. A larger number is taken for
    /// the key of an object, such as a status code, since the list would be mostly nulls.
    package var listPosition: Int? {
        utf8.allSatisfy(\.isDigit) ? Int(self).flatMap { $0 < 32 && String($0) == self ? $0 : nil } : nil
    }
}
