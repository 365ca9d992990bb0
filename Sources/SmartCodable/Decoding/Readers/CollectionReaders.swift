extension Optional: ReaderSource { static func makeReader() -> AnyReader { OptionalReader<Wrapped>() } }
extension Array: ReaderSource { static func makeReader() -> AnyReader { ArrayReader<Element>() } }
extension Set: ReaderSource { static func makeReader() -> AnyReader { SetReader<Element>() } }

final class OptionalReader<Wrapped>: Reader<Wrapped?> {
    private let inner: Reader<Wrapped>

    init(_ inner: Reader<Wrapped> = .shared) {
        self.inner = inner
        super.init()
        (expectedType, isOptional, isPrimitive) = (inner.expectedType, true, inner.isPrimitive)
        (hasHooks, holdsOneObject, isArray) = (inner.hasHooks, inner.holdsOneObject, inner.isArray)
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Wrapped? {
        site.kind == .null ? nil : .some(try inner.read(at: site))
    }

    override func update(_ current: Wrapped?, at site: ValueDecoder) throws(ReadFailure) -> Wrapped? {
        site.kind == .null ? nil : .some(try inner.read(at: site, over: current))
    }

    override func finish(_ value: inout Wrapped?, isStandIn: Bool, at site: ValueDecoder, key: (any CodingKey)?)
        throws(ReadFailure)
    {
        guard var wrapped = value else { return }
        try inner.finish(&wrapped, isStandIn: isStandIn, at: site, key: key)
        value = wrapped
    }

    override func defaultValue(at site: ValueDecoder) -> Wrapped?? { none }
    override func cast(_ object: Any) -> Wrapped?? { inner.cast(object).map { .some($0) } ?? object as? Wrapped? }
    override var none: Wrapped?? { .some(nil) }
    override func isNone(_ value: Wrapped?) -> Bool { value == nil }
}

final class ArrayReader<Element>: Reader<[Element]> {
    private let element: Reader<Element>
    /// What becomes of a bad element, in place of the call's choice.
    private let strategy: SmartDecodingOption.BadElementStrategy?
    private let mayBePlain: Bool

    init(_ element: Reader<Element> = .shared, strategy: SmartDecodingOption.BadElementStrategy? = nil) {
        (self.element, self.strategy, mayBePlain) = (element, strategy, element.isPrimitive || element.isArray)
        super.init()
        isArray = true
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> [Element] {
        if site.kind == .array {
            if site.document[site.node].count == 0 { return [] }
            if mayBePlain, let plain = element.plainArray(in: site.document, at: site.node) { return plain }
        }
        if site.kind == .array, !site.isReporting { return try elements(of: site) }
        return try site.session.attempt { () throws(ReadFailure) in
            try elements(of: site.opening(.array, as: [Element].self))
        }
    }

    private func elements(of array: ValueDecoder) throws(ReadFailure) -> [Element] {
        var failure: ReadFailure?
        let result: [Element] = Array(unsafeUninitializedCapacity: array.document[array.node].count) { buffer, count in
            guard let start = buffer.baseAddress else { return }
            failure = fill(
                start, count: &count, from: array.source, node: array.node, mode: array.mode.intersection(.inherited))
        }
        if let failure { throw failure }
        return result
    }

    /// `start` has room for each element of the array, and each fills at most one place.
    @inline(never)
    private func fill(
        _ start: UnsafeMutablePointer<Element>, count: inout Int, from source: Source, node array: Int,
        mode: ValueDecoder.Mode
    ) -> ReadFailure? {
        let reader: Reader<Element> = element
        for node in source.document.elements(of: array) {
            do {
                (start + count).initialize(to: try reader.read(at: ValueDecoder(source, node: node, mode: mode)))
                count &+= 1
            } catch {
                let site: ValueDecoder = ValueDecoder(source, node: node, mode: mode)
                do { if try replace(after: error, at: site, into: start + count) { count &+= 1 } } catch {
                    return error
                }
            }
        }
        return nil
    }

    /// False if the element is dropped. Apart from `fill`, so that only a failure looks up the type `Element?`.
    @inline(never)
    private func replace(after failure: ReadFailure, at site: ValueDecoder, into place: UnsafeMutablePointer<Element>)
        throws(ReadFailure) -> Bool
    {
        let strategy: SmartDecodingOption.BadElementStrategy = strategy ?? site.session.settings.badElements
        guard let value = try site.replacement(after: failure, element, strategy) else { return false }
        place.initialize(to: value)
        return true
    }

    override func plainArray(in document: Document, at node: Int) -> [[Element]]? {
        element.isPrimitive ? element.plainMatrix(in: document, at: node) : nil
    }

    override func defaultValue(at site: ValueDecoder) -> [Element]? { [] }
}

private final class SetReader<Element: Hashable>: Reader<Set<Element>> {
    private let array: Reader<[Element]> = .shared
    private let isPrimitiveSet: Bool = Reader<Element>.shared.isPrimitive

    override init() {
        super.init()
        isArray = true
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Set<Element> {
        let elements: [Element] = try array.read(at: site)
        // NaNs hash alike and equal nothing, so many of them would take quadratic time. One stands for all.
        guard isPrimitiveSet, let nan = elements.first(where: { $0 != $0 }) else { return Set(elements) }
        return Set(elements.filter { $0 == $0 } + [nan])
    }

    override func defaultValue(at site: ValueDecoder) -> Set<Element>? { [] }
}
