/// What has been gathered for the one model that is being read at some depth.
final class Frame {
    let depth: Int
    /// The one fresh instance that gives all initial values.
    var initial: AnyInstance?
    /// In an update, the value that is being updated.
    var current: AnyInstance?
    /// In an update, what that value writes, once it has been needed.
    var written: SmartValue?
    /// The object that the model was given.
    var object: Cursor?
    /// The key type of the object's own container, once the model has opened a nested one.
    var outerKeys: (any CodingKey.Type)?
    /// For each stored property whose key the model asked for, by position, whether the JSON gave it a value.
    var wasGiven: [Int: Bool] = [:]
    /// The model asked for a key that names no stored property, as only hand-written code does.
    var asksForOtherKeys: Bool = false
    /// The model has read a value that was sent, and that no key ties to a stored property.
    var hasReadOtherValues: Bool = false
    /// A model was read from the object itself, through a container, and so has had its hooks run.
    var hasReadModel: Bool = false

    init(depth: Int) { self.depth = depth }
}

extension DecodingContext {
    /// The frame of the innermost open model, which is made if need be.
    var frame: Frame {
        if let last = frames.last, last.depth == depth { return last }
        let frame: Frame = Frame(depth: depth)
        // A container that is used after its model has returned has no level to keep a frame on.
        if depth > 0 { frames.append(frame) }
        return frame
    }

    func dropFrames() {
        while let last = frames.last?.depth, last >= depth { frames.removeLast() }
    }
}
