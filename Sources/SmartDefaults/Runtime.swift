// Every call into the Swift runtime is in this file. These are the exported functions that `Mirror` and
// `ManagedBuffer` are built on, so no metadata is read by hand; `Runtime.isTrusted` checks those that lead to a field
// against known types before they are relied on.

#if canImport(ObjectiveC)
import ObjectiveC

private func instanceSize(of type: AnyClass) -> Int { class_getInstanceSize(type) }
#else
@_silgen_name("_swift_getSwiftClassInstanceExtents")
private func runtimeInstanceExtents(_ type: AnyClass) -> (negative: UInt, positive: UInt)

private func instanceSize(of type: AnyClass) -> Int { Int(runtimeInstanceExtents(type).positive) }
#endif

/// What the runtime writes about one field, with room to spare in case it ever writes more.
private struct FieldRecord {
    var name: UnsafePointer<CChar>?
    var free: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
    var isStrong: Bool = false
    var isVar: Bool = false
    var spare: (Int, Int, Int, Int) = (0, 0, 0, 0)
}

@_silgen_name("swift_reflectionMirror_recursiveCount")
private func runtimeFieldCount(_ type: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func runtimeField(_ type: Any.Type, index: Int, record: UnsafeMutablePointer<FieldRecord>) -> Any.Type

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
private func runtimeFieldOffset(_ type: Any.Type, index: Int) -> Int

@_silgen_name("swift_getMetadataKind")
private func runtimeKind(_ type: Any.Type) -> UInt

@_silgen_name("swift_EnumCaseName")
private func runtimeCaseName<Value>(_ value: Value) -> UnsafePointer<CChar>?

package enum Runtime {
    /// Whether the runtime describes two known types rightly.
    package static let isTrusted: Bool = !isDistrusted && passesProbe()
    /// Written only before `isTrusted` is first read, while no other thread uses the library.
    nonisolated(unsafe) private static var isDistrusted: Bool = false

    /// Makes the process do without the runtime, as if the probe had failed. It must come before any other use.
    package static func distrust() { isDistrusted = true }

    package static func kind(of type: Any.Type) -> TypeKind { TypeKind(rawValue: runtimeKind(type)) ?? .other }

    package static func superclass(of type: Any.Type) -> AnyClass? { (type as? AnyClass).flatMap(_getSuperclass) }

    /// Whether a type is `other`, or one of its subclasses.
    package static func isKind(_ type: Any.Type, of other: Any.Type) -> Bool {
        type == other || superclass(of: type).map { isKind($0, of: other) } == true
    }

    /// The same type, out of the optimiser's sight. When it can see where a class's metatype comes from, it opens that as
    /// the declared class, not as the subclass that it is.
    @inline(never) @_optimize(none)
    package static func opaque(_ type: Any.Type) -> Any.Type { type }

    /// The name of an enum's case as it was declared, whatever its raw value; nil for other values, and if the
    /// name was stripped.
    package static func caseName<Value>(of value: Value) -> String? {
        guard isTrusted, kind(of: Value.self) == .enum else { return nil }
        return runtimeCaseName(value).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
    }

    /// Every case of an enum that has cases and no payloads; none for a type that is no enum, or has payloads.
    package static func cases<Value>(of type: Value.Type) -> [Value] {
        guard isTrusted, kind(of: type) == .enum, MemoryLayout<Value?>.size == 1 else { return [] }
        return numberedCases()
    }

    /// Swift numbers the cases of an enum without payloads from 0, and gives the next number to the nil of its
    /// optional. Cases with payloads come first, so the case numbered 0, which every enum has, tells if there are any.
    private static func numberedCases<Value>() -> [Value] {
        func value(numbered number: UInt8) -> Value { withUnsafeBytes(of: number) { $0.load(as: Value.self) } }
        let count: UInt8 = withUnsafeBytes(of: Value?.none) { $0[0] }
        guard count > 0, runtimeCaseName(value(numbered: 0)) != nil,
            Mirror(reflecting: value(numbered: 0)).children.isEmpty, !(Value.self is any CustomReflectable.Type)
        else { return [] }
        return (0..<count).map(value(numbered:))
    }

    /// Whether a struct consists of one strong reference to a class instance, and nothing else.
    package static func isOneReference<Value>(_ type: Value.Type) -> Bool {
        guard isTrusted, kind(of: type) == .struct, MemoryLayout<Value>.size == MemoryLayout<AnyObject>.size else {
            return false
        }
        let stored: [StoredField] = fields(of: type)
        return stored.count == 1 && stored[0].isStrong && kind(of: stored[0].type) == .class
    }

    /// The stored properties of a struct or class, inherited ones first, or the elements of a tuple. Other types have none.
    static func fields(of type: Any.Type) -> [StoredField] {
        guard [.class, .struct, .tuple].contains(kind(of: type)) else { return [] }
        let owners: [(type: Any.Type, count: Int)] = sequence(first: type) { superclass(of: $0) }
            .filter { kind(of: $0) == kind(of: type) }.map { ($0, runtimeFieldCount($0)) }
        return (0..<runtimeFieldCount(type)).map { index in
            var record: FieldRecord = FieldRecord()
            let fieldType: Any.Type = runtimeField(type, index: index, record: &record)
            defer { record.free?(record.name) }
            return StoredField(
                name: record.name.map { String(cString: $0) } ?? "", type: fieldType,
                owner: owners.last { index < $0.count }?.type ?? type, position: index,
                offset: runtimeFieldOffset(type, index: index), isStrong: record.isStrong, isVar: record.isVar)
        }
    }

    /// Whether a struct, or a class or one of its ancestors, takes up room for which `fields` has no property to show.
    static func hasUnlistedStorage(_ type: Any.Type, fields: [StoredField]) -> Bool {
        func size<Value>(of type: Value.Type) -> Int { MemoryLayout<Value>.size }
        guard let leaf = type as? AnyClass else {
            return kind(of: type) == .struct && fields.isEmpty && _openExistential(type, do: size) > 0
        }
        return sequence(first: leaf) { superclass(of: $0) }.contains { owner in
            kind(of: owner) == .class && !fields.contains { $0.owner == owner }
                && instanceSize(of: owner) > instanceSize(of: superclass(of: owner) ?? EmptyClass.self)
        }
    }

    private final class EmptyClass {}

    private struct Probe {
        let flag: UInt8
        var text: String
        weak var peer: ProbeBase?
    }

    private enum ProbeCase: String {
        case declared = "raw"
        case other
    }
    private class ProbeBase { var first: Int = 0 }
    private final class ProbeChild: ProbeBase { var second: Int = 0 }

    private static func passesProbe() -> Bool {
        let plain: [StoredField] = fields(of: Probe.self)
        let inherited: [StoredField] = fields(of: ProbeChild.self)
        let word: Int = MemoryLayout<Int>.size
        guard plain.map(\.name) == ["flag", "text", "peer"], inherited.map(\.name) == ["first", "second"] else {
            return false
        }
        return plain[1].type == String.self && plain[1].offset == MemoryLayout<Probe>.offset(of: \.text)
            && plain.map(\.isVar) == [false, true, true] && plain.map(\.isStrong) == [true, true, false]
            && inherited.map(\.offset) == [2 * word, 3 * word] && inherited[0].owner == ProbeBase.self
            && runtimeCaseName(ProbeCase.declared).map { String(cString: $0) } == "declared"
            && numberedCases() == [ProbeCase.declared, .other]
    }
}
