/// What reading has done so far. A failed attempt is rolled back in it, and a remembered one is replayed.
package struct Journal {
    /// What reading one value has added.
    struct Effects {
        var events: [Event] = []
        var membersFound: Int = 0
        var hooksRun: Int = 0
    }

    package var events: [Event] = []
    /// The instances that an update has changed in place.
    var changes: [InPlaceChange] = []
    /// What is to be done once the object that is being read has been read to its end.
    var completions: [() -> Void] = []
    /// How many keys have been found. If reading an object adds none, its model has recognised nothing.
    var membersFound: Int = 0
    /// How many hooks have run. A value that has run none can be read again without harm.
    var hooksRun: Int = 0

    /// Has the effects that reading a value again would have.
    mutating func replay(_ effects: Effects) {
        events += effects.events
        membersFound &+= effects.membersFound
        hooksRun &+= effects.hooksRun
    }
}

extension DecodingContext {
    /// The state to go back to if a value that is being read fails.
    package struct Checkpoint {
        let events: Int
        let changes: Int
        let completions: Int
    }

    package var checkpoint: Checkpoint {
        @inline(__always) get {
            Checkpoint(
                events: journal.events.count, changes: journal.changes.count, completions: journal.completions.count)
        }
    }

    /// Forgets what was noted since the checkpoint, and undoes what was changed.
    @inline(never)
    package func rollBack(to checkpoint: Checkpoint) {
        journal.events.removeLast(journal.events.count - checkpoint.events)
        journal.completions.removeLast(journal.completions.count - checkpoint.completions)
        while journal.changes.count > checkpoint.changes { journal.changes.removeLast().exchange() }
    }

    /// Rolls back for a value that has failed. A search for problems keeps those that it has found inside.
    @inline(never)
    func giveUp(since start: Checkpoint) {
        rollBack(
            to: gathersProblems
                ? Checkpoint(events: journal.events.count, changes: start.changes, completions: start.completions)
                : start)
    }

    /// Runs an attempt that leaves no trace if it fails.
    @inline(__always)
    package func attempt<Value>(_ body: () throws(ReadFailure) -> Value) throws(ReadFailure) -> Value {
        let start: Checkpoint = checkpoint
        do { return try body() } catch {
            giveUp(since: start)
            throw error
        }
    }

    /// Runs `read`, and adds what it has done to `effects` unless it throws.
    @inline(__always)
    func recording<Value>(in effects: inout Journal.Effects, _ read: () throws(ReadFailure) -> Value)
        throws(ReadFailure) -> Value
    {
        let (events, found, hooks): (Int, Int, Int) = (journal.events.count, journal.membersFound, journal.hooksRun)
        let value: Value = try read()
        if let finalError { throw ReadFailure(finalError) }
        if journal.events.count > events { effects.events += journal.events[events...] }
        effects.membersFound &+= journal.membersFound &- found
        effects.hooksRun &+= journal.hooksRun &- hooks
        return value
    }

    /// Runs what has been waiting since `start` for the object at `cursor` to be read.
    @inline(never)
    func runCompletions(since start: Checkpoint, at cursor: Cursor) {
        for completion in journal.completions[start.completions...] { completion() }
        // The enclosing model may read more of a shared object, and then they run again.
        if !cursor.mode.contains(.sharesObject) { journal.completions.removeSubrange(start.completions...) }
    }
}
