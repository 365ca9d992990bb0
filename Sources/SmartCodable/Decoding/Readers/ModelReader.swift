/// Reads one of our models: always with tolerance, with its mappings, initial values and hooks.
final class ModelReader<Model: SmartDecodable>: ObjectReader<Model> {
    /// A class below a decodable one, which might not decode what it adds.
    private let isSubclass: Bool = Runtime.superclass(of: Model.self) is any Decodable.Type

    /// Looked up once, not for each instance.
    private let holder: Instance<Model>.Type = Instance<Model>.self

    override init() {
        super.init()
        hasInitialValues = true
    }

    override func makeInitial() -> AnyInstance? { holder.init(Model()) }
    override func make(from decoder: ValueDecoder) throws -> Model { try Model(from: decoder) }

    /// The decoder to give to the model's `init(from:)`.
    @inline(__always)
    func owning(_ site: ValueDecoder) -> ValueDecoder {
        ValueDecoder(site.source, node: site.node, mode: mode(at: site), owner: .passUnretained(self))
    }

    @inline(__always)
    private func mode(at site: ValueDecoder) -> ValueDecoder.Mode {
        let mode: ValueDecoder.Mode = site.session.settings.isStrict ? .insideModel : [.tolerant, .insideModel]
        return site.session.rules(for: Model.self) == nil ? mode : mode.union(.hasRules)
    }

    override func read(at site: ValueDecoder) throws(ReadFailure) -> Model {
        if site.isReporting { return try readReporting(at: owning(site)) }
        // What `run` does, spelt out for the hottest path, so that neither the decoder nor the model is copied.
        let session: DecodingSession = site.session
        let mode: ValueDecoder.Mode = mode(at: site)
        try session.enter()
        var model: Model
        do {
            model = try Model(
                from: ValueDecoder(site.source, node: site.node, mode: mode, owner: .passUnretained(self)))
        } catch {
            session.leave()
            throw error as? ReadFailure ?? ReadFailure(error)
        }
        session.leave()
        try runHooks(&model, at: site)
        return consume model
    }

    @inline(never)
    private func readReporting(at site: ValueDecoder) throws(ReadFailure) -> Model {
        var site: ValueDecoder = site
        if isSubclass { site.mode.insert(.tracked) }
        return try site.session.attempt { () throws(ReadFailure) in
            var model: Model = try site.run { site in
                let model: Model = try Model(from: site)
                if isSubclass { site.session.recordUndecodedSubclasses(of: .passUnretained(self), at: site) }
                return model
            }
            try runHooks(&model, at: site)
            return model
        }
    }

    override func update(_ current: Model, at site: ValueDecoder) throws(ReadFailure) -> Model {
        // A subclass that is held as its base stays a subclass.
        if type(of: current) != Model.self {
            func open<Exact>(_ type: Exact.Type) throws -> Model? {
                try (current as? Exact).flatMap { try Reader<Exact>.shared.update($0, at: site) as? Model }
            }
            do {
                if let model = try _openExistential(Runtime.opaque(type(of: current)), do: open) { return model }
            } catch {
                throw error as? ReadFailure ?? ReadFailure(error)
            }
        }
        var model: Model = try merge(current, at: owning(site))
        try runHooks(&model, at: site)
        return model
    }

    override func didDecode(_ value: inout Model, in session: DecodingSession) {
        value.didFinishMapping()
        session.cache.pointee.lastFinished = ObjectIdentifier(Model.self)
    }
}

/// A model's reader, for a wrapper that hands its decoder straight to the model's `init(from:)`.
protocol ModelOwning: AnyReader {
    func owning(_ site: ValueDecoder) -> ValueDecoder
}

extension ModelReader: ModelOwning {}
