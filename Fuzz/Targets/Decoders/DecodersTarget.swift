import Foundation
import SmartCompat

/// Everything above the parser. The first byte of an input picks what is checked, the second the options, and the rest
/// is JSON or, for the encoder, a list of calls.
package enum DecodersTarget: FuzzTarget {
    package static func check(_ input: UnsafeBufferPointer<UInt8>) throws {
        guard input.count >= 2 else { return }
        let data: Data = Data(input.dropFirst(2))
        switch input[0] % 8 {
        case 0: try checkModel(Order.self, data, choice: input[1])
        case 6, 7: try checkModel(Shipment.self, data, choice: input[1])
        case 1: try checkAgainstFoundation(data, choice: input[1])
        case 2: try checkDates(data, choice: input[1])
        case 3: try checkConvertible(data)
        case 4: try checkJSON(data)
        default: try EncodingScript.check(Array(data), isPretty: input[1] & 1 == 1)
        }
    }

    private static func decoder(_ choice: UInt8) -> SmartJSONDecoder {
        let elements: [SmartDecodingOption.BadElementStrategy] = [.drop, .failCollection, .useDefault, .drop]
        let keys: [JSONDecoder.SmartKeyDecodingStrategy] = [
            .useDefaultKeys, .fromSnakeCase, .flexible, .firstLetterLower,
        ]
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        decoder.smartOptions = [
            .badElements(elements[Int(choice & 3)]), .key(keys[Int(choice >> 2 & 3)]), .ignoreNull(choice & 16 == 0),
            .numberStrategy(choice & 32 == 0 ? .strict : .rounded), .reportsUnreadKeys,
        ]
        decoder.allowsJSON5 = choice & 128 != 0
        return decoder
    }

    private static func tree(of model: (some Encodable)?) throws -> SmartValue? {
        let encoder: SmartJSONEncoder = SmartJSONEncoder()
        encoder.useMappedKeys = true
        encoder.smartOptions = [
            .explicitNulls, .float(.convertToString(positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")),
        ]
        return try model.map { try SmartValue(parsing: encoder.encode($0)) }
    }

    private static func checkModel<Model: Codable & _SmartModelKind>(_ type: Model.Type, _ data: Data, choice: UInt8)
        throws
    {
        let decoder: SmartJSONDecoder = decoder(choice)
        let result: (value: Model, report: SmartReport)? = try? decoder.decodeWithReport(Model.self, from: data)
        let written: SmartValue? = try tree(of: result?.value)
        try require(try tree(of: try? decoder.decode(Model.self, from: data)) == written, "a report changed the value")
        if let parsed = try? SmartValue(parsing: data) {
            try require(
                try tree(of: try? decoder.decode(Model.self, from: parsed)) == written, "a tree decodes otherwise")
        }
        guard let (model, report) = result, let written else { return }
        let lines: [String] = "\(report)\n\(report.summary)".components(separatedBy: "\n")
        try require(lines.allSatisfy(\.isOneSafeLine), "a report holds a control character")
        let leaves: Int = lines.count { $0.drop { $0 == " " }.unicodeScalars.starts(with: "┆┄ ".unicodeScalars) }
        try require(leaves >= report.diagnostics.count, "a diagnostic has no line")

        // A second trip, since the first may turn a number that `Any` cannot hold into its text.
        let exact: Set<SmartDecodingOption> = [.ignoreNull(false)]
        let second: SmartValue? = try tree(of: Model.deserialize(from: written.jsonData(), options: exact))
        let third: SmartValue? = try tree(of: Model.deserialize(from: second?.jsonData(), options: exact))
        try require(second != nil && second == third, "encoding and decoding do not settle")

        var updated: Model = model
        try SmartJSONDecoder().update(&updated, from: Data("{}".utf8))
        try require(try tree(of: updated) == written, "an empty update changed the model")
        _ = try? SmartJSONDecoder().update(&updated, from: data)
        try require(try tree(of: updated) != nil, "an updated model cannot be written")
    }

    private static func checkAgainstFoundation(_ data: Data, choice: UInt8) throws {
        let (ours, theirs): (SmartJSONDecoder, JSONDecoder) = (SmartJSONDecoder(), JSONDecoder())
        if choice & 1 == 1 {
            (ours.keyDecodingStrategy, theirs.keyDecodingStrategy) = (.convertFromSnakeCase, .convertFromSnakeCase)
        }
        let tolerant: PlainRecord? = try? ours.decode(PlainRecord.self, from: data)
        ours.isStrict = true
        let strict: PlainRecord? = try? ours.decode(PlainRecord.self, from: data)
        try require(strict == nil || strict == tolerant, "tolerance changed a right answer")
        guard let tree = try? SmartValue(parsing: data), hasOnlyShortNumbers(tree) else { return }
        try require(
            strict == (try? theirs.decode(PlainRecord.self, from: tree.jsonData())), "Foundation reads otherwise")
        guard let strict else { return }
        let reread: PlainRecord = try JSONDecoder().decode(PlainRecord.self, from: SmartJSONEncoder().encode(strict))
        try require(reread == strict, "Foundation reads our output otherwise")
    }

    /// Foundation rounds other numbers through `Double` on their way to an integer, which we refuse to do.
    private static func hasOnlyShortNumbers(_ tree: SmartValue) -> Bool {
        tree.fold(
            scalar: { value in
                value.number.map { $0.description.count < 16 && $0.double != nil && abs($0.nearestDouble) < 1e15 }
                    ?? true
            },
            array: { !$0.contains(false) }, object: { !$1.contains(false) })
    }

    private static func checkDates(_ data: Data, choice: UInt8) throws {
        let strategies: [JSONDecoder.DateDecodingStrategy?] = [nil, .iso8601, .millisecondsSince1970, .deferredToDate]
        let decoder: SmartJSONDecoder = SmartJSONDecoder()
        decoder.smartDateDecodingStrategy = strategies[Int(choice & 3)]
        guard let diary = try? decoder.decode(Diary.self, from: data) else { return }
        let dates: [Date] = diary.days + [diary.seen, diary.iso, diary.stamp].compactMap { $0 }
        try require(dates.allSatisfy(\.timeIntervalSince1970.isFinite), "a date that is not finite")
        _ = try tree(of: diary)
    }

    private static func checkConvertible(_ data: Data) throws {
        let parsed: SmartValue? = try? SmartValue(parsing: data)
        guard let crate = data.kj.model(Crate.self) else {
            return try require(parsed?.object == nil, "an object was refused")
        }
        let second: String? = crate.kj.JSONString().kj.model(Crate.self)?.kj.JSONString()
        let third: String? = second?.kj.model(Crate.self)?.kj.JSONString(prettyPrinted: true)
        try require(
            try SmartValue(parsing: second ?? "") == SmartValue(parsing: third ?? ""), "conversion does not settle")
        let document: Document? = try parsed.map(DocumentBuilder.document(from:))
        defer { document?.deallocate() }
        if let members = document?.native(at: 0, custom: { _ in nil }) as? [String: Any] {
            try require(members.kj.model(Crate.self).flag == crate.flag, "a dictionary converts otherwise")
            crate.kj_m.convert(from: members)
        }
        try require(crate.kj.JSONObject()["count"] as? Int16 == crate.count, "a dictionary is written otherwise")
    }

    private static func checkJSON(_ data: Data) throws {
        let parsed: JSON? = try? JSON(data: data, options: .fragmentsAllowed)
        try require(parsed?.smartValue == (try? SmartValue(parsing: data)), "JSON parses otherwise")
        guard let json = parsed else { return }
        try require(
            try SmartJSONDecoder().decode(JSON.self, from: SmartJSONEncoder().encode(json)) == json,
            "JSON codes otherwise")
        try require(JSON(json.object).type == json.type, "the object has another type")
        try require(
            try json.merged(with: json).count == json.count * (json.type == .array ? 2 : 1), "a merge lost a member")
        var pending: [(path: [any JSONSubscriptType], value: JSON)] = [([], json)]
        while let (path, value) = pending.popLast(), path.count < 16 {
            var edited: JSON = json
            edited[path] = "changed"
            try require(json[path] == value && (path.isEmpty || edited[path] == "changed"), "a path leads elsewhere")
            _ = (
                value.intValue, value.uInt8Value, value.floatValue, value.boolValue, value.stringValue,
                value.numberValue
            )
            for (position, (key, child)) in value.enumerated() {
                pending.append((path + [value.type == .array ? position as any JSONSubscriptType : key], child))
            }
        }
    }

    package static var seeds: [String] {
        let orders: [String] = [
            #"{"order_id":7,"meta":{"title":"a"},"lines":[{"sku":"x","count":2,"price":6.10},{"count":1},null],"size":2,"street":"s","tint":"0xFFAA00"}"#,
            #"{"id":"8","heading":5,"lines":"[{\"sku\":1,\"price\":\"1e2\"}]","extra":{"a":[1,null,{"b":1e30}]},"tags":{"1":true,"x":0},"secret":3}"#,
            #"{"Parent":{"parent":{"ratio":"0.5","plain":{"name":1,"grid":[[1,"2"]]}},"level":"x"},/**/"scores":[1,2.5,NaN,],"blob":"AA==","link":"a b"}"#,
        ]
        let plain: [String] = [
            #"{"name":"n","small_count":1,"smallCount":-128,"ratio":0.1,"grid":[[1,2.0],[]],"byID":{"1":"a"},"any":[true,1,"1",1.5,null,{"a":[]}]}"#,
            #"{"name":"é","name":"b","children":[{"name":"","set":[1,1],"shape":{"box":{"side":1e2}},"blob":"AA==","day":1.5,"money":1.10}]}"#,
        ]
        let diary: String =
            #"{"days":["2024-02-29T01:02:03Z",1e12,"01/02/2024"],"seen":"2024/1/2 3:04 +01","iso":-1e11,"stamp":"1.5"}"#
        let crate: String =
            #"{"count":"12","flag":1,"name":6.10,"box":{"label":"a"},"ratio":1e3,"items":[{"next":{"count":1.5}},"{}",3],"table":{"a":[1,"2"]},"any":[null,{}],"money":"1.5","size":2}"#
        let scripts: [String] = ["AAB1C2D3a4b5E6F7G8H9abcdefgh0123456789", "2020313101014242535364647575060617172828"]
        var seeds: [String] = ["20\(diary)", "21\(diary)", "30\(crate)"]
        for order in orders { seeds += ["00\(order)", "0:\(order)", "40\(order)"] }
        for text in plain { seeds += ["10\(text)", "11\(text)"] }
        let shipments: [String] = [
            #"{"order_id":"7","sent":5000,"street":"s","floor":null,"pallet":{"weight":"2","inside":[{},3],"slots":{"a":1,"b":300}}}"#,
            #"{"meta":{"id":1},"steps":[{"kind":"waiting"},{"street":1,"kind":"moved"},{"kind":2,"into":[{"kind":"new","a":[1]}]}]}"#,
            #"{"order_id":1,"carrier_name":5,"command":{"op":"again","data":{"data":{"to":{"street":"s"},"speed":"2"},"op":"move"}}}"#,
        ]
        for text in shipments { seeds += ["60\(text)", "6:\(text)"] }
        for script in scripts { seeds.append("50\(script)") }
        return seeds
    }
}
