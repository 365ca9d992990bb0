import Foundation

extension KJ where Base: ExpressibleByStringLiteral {
    /// The model in JSON text; nil if the text is not a JSON object.
    public func model<M: Convertible>(_ type: M.Type) -> M? { SmartCompat.model(from: text, type) }

    /// The same for a type that is known only at run time.
    public func model(type: Convertible.Type) -> Convertible? {
        func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(type) }
        return open(type)
    }

    /// The models in JSON text, less the elements that are none; empty if the text is not a JSON array.
    public func modelArray<M: Convertible>(_ type: M.Type) -> [M] { SmartCompat.modelArray(from: text, type) }

    /// The same for a type that is known only at run time.
    public func modelArray(type: Convertible.Type) -> [Convertible] {
        func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(type) }
        return open(type)
    }

    /// The text without underscores, and with the character after each raised: `_page__no` gives `pageNo`.
    public func camelCased() -> String {
        text.split(separator: "_").reduce(into: "") { result, word in
            result += result.isEmpty ? String(word) : word.prefix(1).uppercased() + word.dropFirst()
        }
    }

    /// The text with each capital as `_` and its lower case: `pageURL` gives `page_u_r_l`.
    public func underlineCased() -> String { text.map { $0.isUppercase ? "_" + $0.lowercased() : String($0) }.joined() }

    private var text: String { base as? String ?? "\(base)" }
}

extension KJ where Base == Data {
    /// The model in JSON text; nil if the text is not a JSON object.
    public func model<M: Convertible>(_ type: M.Type) -> M? { SmartCompat.model(from: base, type) }

    /// The same for a type that is known only at run time.
    public func model(type: Convertible.Type) -> Convertible? {
        func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(type) }
        return open(type)
    }

    /// The models in JSON text, less the elements that are none; empty if the text is not a JSON array.
    public func modelArray<M: Convertible>(_ type: M.Type) -> [M] { SmartCompat.modelArray(from: base, type) }

    /// The same for a type that is known only at run time.
    public func modelArray(type: Convertible.Type) -> [Convertible] {
        func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(type) }
        return open(type)
    }
}

extension KJ where Base: NSData {
    /// The model in JSON text; nil if the text is not a JSON object.
    public func model<M: Convertible>(_ type: M.Type) -> M? { SmartCompat.model(from: base, type) }

    /// The same for a type that is known only at run time.
    public func model(type: Convertible.Type) -> Convertible? {
        func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(type) }
        return open(type)
    }

    /// The models in JSON text, less the elements that are none; empty if the text is not a JSON array.
    public func modelArray<M: Convertible>(_ type: M.Type) -> [M] { SmartCompat.modelArray(from: base, type) }

    /// The same for a type that is known only at run time.
    public func modelArray(type: Convertible.Type) -> [Convertible] {
        func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(type) }
        return open(type)
    }
}
