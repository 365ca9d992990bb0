/// The state of one conversion, and the codecs that earlier ones left behind.
///
/// For `struct Shed { var size = 0; var tools: [Tool]? }` a workspace comes to hold:
///
///     ModelCodec<Shed> with a plan   "size"   offset 0   plain Int
///                                    "tools"  offset 8   OptionalCodec → ArrayCodec → ModelCodec<Tool>
///
/// One call has a workspace to itself and then gives it back, so codecs need no lock, and a hook that converts gets
/// another. A change of `ConvertibleConfig` discards the workspaces, and with them every plan.
final class Workspace {
    let generation: Int
    /// The text that nodes refer to. It is set whenever an `Input` that is a node exists.
    @exclusivity(unchecked) private var current: Document?
    /// The part of the document that is being converted.
    @exclusivity(unchecked) private(set) var root: Int = 0
    /// The containers that were boxed for hooks, by their distance from `root`; empty until one is.
    @exclusivity(unchecked) var boxedNodes: [Any?] = []
    /// The values that inputs other than nodes refer to.
    @exclusivity(unchecked) var natives: [Boxed] = []
    /// Present only while diagnostics are wanted.
    @exclusivity(unchecked) var trail: Trail?
    /// The class instances that are being written.
    var openObjects: Set<UnsafeMutableRawPointer> = []
    @exclusivity(unchecked) private(set) var hasFailed: Bool = false

    @exclusivity(unchecked) private var codecs: [ObjectIdentifier: Codec] = [:]
    @exclusivity(unchecked) private var latest: Codec?
    @exclusivity(unchecked) private var stack: StackGuard = StackGuard()
    @exclusivity(unchecked) private var depth: Int = 0

    init(generation: Int) { self.generation = generation }

    @inline(__always)
    var document: Document { current.unsafelyUnwrapped }

    /// Runs one conversion, and logs it if `SmartSentinel` asks. Nil if it failed as a whole.
    @inline(__always)
    static func run<Result>(for type: Any.Type, _ body: (Workspace) -> Result?) -> Result? {
        let settings: SmartSentinel.Settings = SmartSentinel.settings
        let trail: Trail? =
            settings.level == .none ? nil : Trail(showsValues: settings.showsValues, level: settings.level)
        defer { trail?.publish(for: type, level: settings.level) }
        return run(trail: trail, body)
    }

    @inline(__always)
    static func run<Result>(trail: Trail?, _ body: (Workspace) -> Result?) -> Result? {
        let workspace: Workspace = ModelRegistry.takeWorkspace()
        (workspace.trail, workspace.stack, workspace.hasFailed) = (trail, StackGuard(), false)
        // A hook or a wrapper may have started this conversion from deep inside another.
        var outer: StackGuard = .unanchored
        if !outer.hasRoom() { _ = workspace.refuseDepth() }
        defer {
            workspace.forgetNatives(from: 0)
            workspace.trail = nil
            ModelRegistry.giveBack(workspace)
        }
        let result: Result? = body(workspace)
        return workspace.hasFailed ? nil : result
    }

    func codec<Value>(for type: Value.Type) -> TypedCodec<Value> {
        // The codec that is kept for a type is always a `TypedCodec` of that type. `type` might be a subclass.
        unsafeDowncast(anyCodec(for: Value.self), to: TypedCodec<Value>.self)
    }

    /// The input as `type`, which may be a subclass of `Value`.
    func value<Value>(from input: Input, as type: Value.Type) -> Value? {
        guard type != Value.self else { return codec(for: type).value(from: input, in: self) }
        return anyCodec(for: type).boxedValue(from: input, in: self).flatMap { $0 as? Value }
    }

    /// The codec lives as long as the workspace.
    func anyCodec(for type: Any.Type) -> Codec {
        if let latest, latest.type == type { return latest }
        if let known = codecs[ObjectIdentifier(type)] {
            latest = known
            return known
        }
        let made: Codec = Codec.make(for: type, in: self)
        codecs[ObjectIdentifier(type)] = made
        return made
    }

    /// Lends the root of `text`. Beyond RFC 8259 it takes only trailing commas, as `JSONSerialization` does.
    /// - Throws: `SmartParseError`.
    @inline(__always)
    func parsing<Result>(_ text: Bytes, _ body: (Input) -> Result) throws -> Result {
        let document: Document = try parse(text)
        defer { document.deallocate() }
        return reading(document) { body(Input(node: 0)) }
    }

    /// Passes on the JSON that a string or data holds, and any other input as it is. Nil for text that is not JSON.
    func openingText<Value>(_ input: Input, _ convert: (Input) -> Value?) -> Value? {
        func open(_ text: Bytes) -> Value? {
            do { return try parsing(text, convert) } catch {
                if (error as? SmartParseError)?.kind == .limit { fail("JSON", because: "\(error)") }
                return nil
            }
        }
        switch content(of: input) {
        case .scalar(.string(let text)): return text.withBytes(open)
        case .data(let data): return data.withBytes(open)
        default: return convert(input)
        }
    }

    private func parse(_ text: Bytes) throws -> Document {
        var repairs: [TextRepair]? = []
        let document: Document = try Document(parsing: text, syntax: .repairs, depth: depth, repairs: &repairs)
        guard repairs?.contains(where: { $0.kind != .trailingComma }) == true else { return document }
        document.deallocate()
        // The strict reading fails, and says where.
        return try Document(parsing: text, syntax: [], depth: depth, repairs: &repairs)
    }

    /// Makes nodes refer to `document`, at `node` and below, for the length of `body`.
    @inline(__always)
    func reading<Result>(_ document: Document, at node: Int = 0, _ body: () -> Result) -> Result {
        let outer: (document: Document?, root: Int, boxes: [Any?]) = (current, root, boxedNodes)
        (current, root, boxedNodes) = (document, node, [])
        defer { (current, root, boxedNodes) = outer }
        return body()
    }

    /// Goes one level deeper, if that is safe. Each success is followed by `leave()`.
    @inline(__always)
    func enter() -> Bool {
        guard !hasFailed, depth < Limits.depth, stack.hasRoom() else { return refuseDepth() }
        depth &+= 1
        return true
    }

    @inline(__always)
    func leave() { depth &-= 1 }

    @inline(never)
    private func refuseDepth() -> Bool {
        fail("JSON", because: SmartValueError(depth < Limits.depth ? .stackExhausted : .tooDeep).description)
        return false
    }

    /// Gives up the whole conversion.
    func fail(_ expected: @autoclosure () -> String, because reason: @autoclosure () -> String) {
        if !hasFailed { trail?.addProblem(expected: expected(), detail: reason(), action: .failedModel) }
        hasFailed = true
    }
}
