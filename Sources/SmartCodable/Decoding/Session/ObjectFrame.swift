/// What has been gathered for one `init(from:)` call. Clean input never makes one.
struct ObjectFrame {
    let depth: Int
    let owner: Unmanaged<AnyReader>
    /// The one fresh instance that gives all initial values.
    var initial: AnyInstance?
    /// In an update, the value that is being updated.
    var current: AnyInstance?
    /// In an update, the length of the object's coding path.
    var pathLength: Int = 0
    /// The key type of the object's own container, once it has opened a nested one.
    var outerKeys: (any CodingKey.Type)?
    /// The positions of the stored properties whose keys were asked for; -1 for a key that names none.
    var asked: Set<Int>?
    /// In an update, the positions of those for which the JSON has no value, or none that is usable.
    var served: Set<Int>?
}

extension DecodingSession {
    /// The position in `frames` of the frame of the innermost `init(from:)`, which is made if need be.
    @inline(__always)
    func frame(for owner: Unmanaged<AnyReader>) -> Int {
        if frameDepth != depth || frames.last?.owner.toOpaque() != owner.toOpaque() {
            frames.append(ObjectFrame(depth: depth, owner: owner))
            frameDepth = depth
        }
        return frames.count - 1
    }

    /// Opens a level of `init(from:)`, unless a limit forbids it. `leave()` must follow.
    @inline(__always)
    func enter() throws(ReadFailure) {
        guard fatalError == nil, hasRoom() else { throw passLimit(SmartValueError(.stackExhausted)) }
        depth &+= 1
    }

    @inline(__always)
    func leave() {
        if frameDepth >= depth { dropFrames() }
        depth &-= 1
    }

    private func dropFrames() {
        while let last = frames.last?.depth, last >= depth { frames.removeLast() }
        frameDepth = frames.last?.depth ?? 0
    }

    /// Runs an attempt whose diagnostics are forgotten if it fails.
    @inline(__always)
    func attempt<Value>(_ body: () throws(ReadFailure) -> Value) throws(ReadFailure) -> Value {
        log?.begin()
        do {
            let value: Value = try body()
            log?.commit()
            return value
        } catch {
            log?.discard()
            throw error
        }
    }
}
