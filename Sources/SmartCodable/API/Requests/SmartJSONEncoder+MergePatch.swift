import Foundation

extension SmartJSONEncoder {
    /// What has changed between two values, as a JSON merge patch (RFC 7396). `SmartJSONDecoder.update` applies it.
    ///
    /// The patch is tried on a copy of `old`, so the hooks of its models run.
    /// - Throws: `EncodingError` where a merge patch cannot say the change. Its null removes a member or resets a property,
    ///   so it cannot put null into a dictionary, for one.
    public func mergePatch<T: Encodable>(from old: T, to new: T) throws -> Data {
        let settings: SmartEncodingSettings = settings
        let (before, after): (SmartValue, SmartValue) = (
            try SmartValue(encoding: old, settings: settings), try SmartValue(encoding: new, settings: settings)
        )
        func result(of patch: SmartValue) -> SmartValue? {
            let context: DecodingContext = DecodingContext(settings.inverse, to: [.update, .rehearsal])
            var patched: T = old
            guard (try? context.update(&patched, from: .tree(patch))) != nil else { return nil }
            return try? SmartValue(encoding: patched, settings: settings)
        }
        var patch: SmartValue = before.mergePatch(to: after, reached: after)
        if T.self is any Decodable.Type, settings.keyStyle != .custom, case let reached = result(of: patch),
            reached != after
        {
            // Another case of a union, or what a transformer reads, needs its unchanged members too.
            let fuller: SmartValue = before.mergePatch(to: after, reached: reached)
            let second: SmartValue? = result(of: fuller)
            if second == after {
                patch = fuller
            } else if let keys = second.flatMap({ patch.misreadNull(giving: $0, for: after) }) {
                let reason: String =
                    "A merge patch cannot say this change: null at \(SmartPath(keys.map { .key($0) })) would give another value."
                throw EncodingError.invalidValue(
                    new, .init(codingPath: keys.map { PathKey(stringValue: $0) }, debugDescription: reason))
            }
        }
        return try EncodingContext(settings).encode(patch).text { $0.takeData() }
    }
}

extension SmartValue {
    /// The tree of what a value writes.
    /// - Throws: `EncodingError`, as ``SmartJSONEncoder`` does.
    public init(encoding value: some Encodable, settings: SmartEncodingSettings = SmartEncodingSettings()) throws {
        self = try EncodingContext(settings).encode(value).tree()
    }

    /// The patch that leads to `target`. An object in which an earlier patch has `reached` something else is sent whole.
    fileprivate func mergePatch(to target: SmartValue, reached: SmartValue?) -> SmartValue {
        guard let old = object, let new = target.object else { return target }
        let isWhole: Bool =
            reached?.object?.count != new.count
            || new.contains { key, value in
                reached?[key].map { $0.object == nil || value.object == nil ? $0 != value : false } ?? true
            }
        let changed: [(String, SmartValue)] = new.filter { isWhole || old[$0.key] != $0.value }.map { key, value in
            (key, old[key]?.mergePatch(to: value, reached: isWhole ? nil : reached?[key]) ?? value)
        }
        return .object(SmartObject(changed + old.keys.filter { new[$0] == nil }.map { ($0, .null) }))
    }

    /// The keys that lead to a null in this patch at which it gives something other than what is wanted.
    fileprivate func misreadNull(giving result: SmartValue?, for wanted: SmartValue?) -> [String]? {
        if isNull { return result == wanted ? nil : [] }
        for (key, value) in object ?? SmartObject() {
            if let keys = value.misreadNull(giving: result?[key], for: wanted?[key]) { return [key] + keys }
        }
        return nil
    }
}

extension SmartEncodingSettings {
    /// The settings that read what these write, as far as there are such.
    fileprivate var inverse: SmartDecodingSettings {
        var settings: SmartDecodingSettings = .unreported
        let styles: [JSONDecoder.SmartKeyDecodingStrategy] = [.fromSnakeCase, .firstLetterLower, .firstLetterUpper]
        if let style = styles.first(where: { KeyStyle($0) == keyStyle.inverse }) {
            settings.smartKeyDecodingStrategy = style
        }
        switch dateEncodingStrategy {
        case .deferredToDate: settings.dateDecodingStrategy = .deferredToDate
        case .secondsSince1970: settings.dateDecodingStrategy = .secondsSince1970
        case .millisecondsSince1970: settings.dateDecodingStrategy = .millisecondsSince1970
        default: break
        }
        settings.userInfo = userInfo
        return settings
    }
}
