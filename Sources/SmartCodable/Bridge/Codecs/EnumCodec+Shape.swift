extension EnumCodec {

    /// The shape of an enum that lists its cases. Its coding may be hand-written, so each case is written and read back.
    func shapeOfCases(at output: Output) -> Shape {
        guard let cases = listedCases(of: Value.self), !cases.isEmpty else {
            return .unknown(
                "the cases of \(name(of: type)) are not known; adopt CaseIterable, or use @SmartUnion on an enum that is not private"
            )
        }
        var values: [SmartValue] = []
        for value in cases {
            let coded: Any = value is any Encodable ? value : (value as? any RawRepresentable)?.anyRawValue ?? value
            let codec: (Output) -> AnyCodec = { $0.context.catalog.anyCodec(for: Swift.type(of: coded)) }
            let written: SmartValue? = try? output.context.catalog.tree(useMappedKeys: true) {
                try codec($0).write(any: coded, to: $0)
            }
            guard let written, isRead(written) else {
                return .unknown("\(name(of: type)) does not read what is written for its case \(value)")
            }
            values.append(written)
        }
        var seen: Set<SmartValue> = []
        return .choice(values.filter { seen.insert($0).inserted })
    }

    private func isRead(_ json: SmartValue) -> Bool {
        guard Value.self is any Decodable.Type else { return true }
        return (try? DecodingContext(.unreported).decode(Value.self, from: .tree(json))) != nil
    }
}

extension RawRepresentable {
    fileprivate var anyRawValue: Any { rawValue }
}
