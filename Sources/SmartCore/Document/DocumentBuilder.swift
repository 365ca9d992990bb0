import Foundation

/// Lays a tree out as a `Document`, so that trees and text share one decoder. No JSON text is written or parsed.
package struct DocumentBuilder: ~Copyable {
    private var entries: RawBuffer<Entry> = RawBuffer()
    private var writer: JSONWriter = JSONWriter()
    private var stack: StackGuard = StackGuard()
    private var originals: [Int: Any] = [:]

    /// A document that owns its memory.
    package static func document(from value: SmartValue) throws -> Document {
        var builder: DocumentBuilder = DocumentBuilder()
        try builder.add(value, depth: 0)
        return builder.finish()
    }

    /// A document that owns its memory, from dictionaries, arrays and scalars.
    ///
    /// - Parameters:
    ///   - value: The root.
    ///   - keepsAll: Whether every value is given back as an original, and one that is nothing like JSON stands in
    ///     the document as null. Otherwise such a value is left out.
    ///   - classify: Tells what a value holds.
    /// - Returns: The document, and by node the values that it only stands for, such as dates.
    package static func document(
        fromNative value: Any, keepsAll: Bool = false, classify: (Any) -> NativeValue = { NativeValue($0) }
    ) throws -> (document: Document, originals: [Int: Any]) {
        var builder: DocumentBuilder = DocumentBuilder()
        guard try builder.add(native: value, depth: 0, keepsAll, classify) else {
            throw SmartValueError(.unsupportedType(String(describing: type(of: value))))
        }
        return (builder.finish(), builder.originals)
    }

    private mutating func finish() -> Document {
        let byteCount: Int = writer.output.count
        return Document(bytes: writer.output.surrender(), byteCount: byteCount, ownsBytes: true, entries: &entries)
    }

    private mutating func add(_ value: SmartValue, depth: Int) throws {
        switch value {
        case .null: entries.append(Entry(.null))
        case .bool(let flag): entries.append(Entry(flag ? .true : .false))
        case .number(let number): try add(number)
        case .string(let text): try add(text)
        case .array(let elements):
            let node: Int = try open(.array, depth: depth)
            for element in elements { try add(element, depth: depth + 1) }
            close(node, count: elements.count)
        case .object(let members):
            let node: Int = try open(.object, depth: depth)
            for (key, member) in members {
                try add(key: key, to: node)
                try add(member, depth: depth + 1)
            }
            close(node, count: members.count)
        }
    }

    /// Whether the value was added.
    private mutating func add(
        native value: Any, depth: Int, _ keepsAll: Bool, _ classify: (Any) -> NativeValue
    ) throws -> Bool {
        let node: Int = entries.count
        var count: Int = 0
        if keepsAll { originals[node] = value }
        switch classify(value) {
        case .json(let tree): try add(tree, depth: depth)
        case .array(let elements):
            _ = try open(.array, depth: depth)
            for element in elements where try add(native: element, depth: depth + 1, keepsAll, classify) { count += 1 }
            close(node, count: count)
        case .object(let members):
            _ = try open(.object, depth: depth)
            for (key, member) in members {
                try add(key: key, to: node)
                if try add(native: member, depth: depth + 1, keepsAll, classify) {
                    count += 1
                } else {
                    entries.count -= 1
                }
            }
            close(node, count: count)
        case .other(let other):
            guard let json = SmartValue(standingFor: other) ?? (keepsAll ? .null : nil) else { return false }
            try add(json, depth: depth)
            entries[unchecked: node].flags.insert(.native)
            originals[node] = other
        }
        return true
    }

    private mutating func add(_ number: SmartNumber) throws {
        let start: Int = writer.output.count
        // From 2^53 on, the shortest digits of a `Double` are not the integer that it is.
        if case .binary(let value) = number.storage, value.magnitude > 0x1p53, value >= -0x1p63,
            let whole = UInt64(exactly: value.magnitude)
        {
            if value < 0 { writer.write(byte: .minus) }
            writer.write(integer: whole)
        } else {
            writer.write(number)
        }
        let isInteger: Bool = writer.output.contents[start...].allSatisfy { $0.isDigit || $0 == .minus }
        try addEntry(.number, from: start, flags: !number.isFinite ? .unusualNumber : isInteger ? [] : .notInteger)
    }

    private mutating func add(_ text: String) throws {
        let start: Int = writer.output.count
        writer.write(raw: text)
        let isASCII: Bool = writer.output.contents[start...].reduce(0, |).isASCII
        try addEntry(.string, from: start, flags: isASCII ? [] : .nonASCII)
    }

    private mutating func add(key: String, to object: Int) throws {
        try add(key)
        if entries[unchecked: entries.count - 1].flags.contains(.nonASCII) {
            entries[unchecked: object].flags = .irregularKeys
        }
    }

    private mutating func addEntry(_ kind: Entry.Kind, from start: Int, flags: Entry.Flags) throws {
        guard writer.output.count <= Limits.bytes else { throw SmartValueError(.tooLarge) }
        entries.append(Entry(kind, place: start, count: writer.output.count - start, flags: flags))
    }

    private mutating func open(_ kind: Entry.Kind, depth: Int) throws -> Int {
        guard depth < Limits.depth else { throw SmartValueError(.tooDeep) }
        guard stack.hasRoom() else { throw SmartValueError(.stackExhausted) }
        guard entries.count < Limits.bytes / 2 else { throw SmartValueError(.tooLarge) }
        entries.append(Entry(kind))
        return entries.count - 1
    }

    private mutating func close(_ node: Int, count: Int) {
        entries[unchecked: node].place = UInt32(truncatingIfNeeded: entries.count)
        entries[unchecked: node].size = UInt32(truncatingIfNeeded: count)
    }
}

extension SmartValue {
    /// The JSON that stands in a document for a date, data, a URL or a UUID; nil for any other value.
    fileprivate init?(standingFor value: Any) {
        switch value {
        case let date as Date: self = .number(SmartNumber(date.timeIntervalSinceReferenceDate))
        case let data as Data: self = .string(data.base64EncodedString())
        case let url as URL: self = .string(url.absoluteString)
        case let id as UUID: self = .string(id.uuidString)
        default: return nil
        }
    }
}
