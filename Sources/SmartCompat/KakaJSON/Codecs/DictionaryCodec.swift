/// Reads an object as a `[Key: Value]`, and makes a `Table` of that: the same, or one of Foundation's dictionaries.
///
/// Models, enum cases and arrays of them are converted; nulls and unknown cases are dropped. Other values are all cast.
final class DictionaryCodec<Key: Hashable, Value, Table>: TypedCodec<Table> {
    private let valueCodec: TypedCodec<Value>
    private let make: ([Key: Value]) -> Table

    init(_ valueCodec: TypedCodec<Value>, _ make: @escaping ([Key: Value]) -> Table) {
        (self.valueCodec, self.make) = (valueCodec, make)
        super.init()
        holding = .modelsByKey
    }

    override func convert(_ input: Input, in workspace: Workspace) -> Table? {
        table(from: input, converting: valueCodec.role != .other, in: workspace)
    }

    override func cast(_ input: Input, in workspace: Workspace) -> Table? {
        table(from: input, converting: false, in: workspace)
    }

    private func table(from input: Input, converting: Bool, in workspace: Workspace) -> Table? {
        // A native dictionary whose keys are not strings is no object, but it may still be what is wanted.
        guard let members = workspace.members(of: input) else { return workspace.native(input)?.value as? Table }
        guard !(type is AnyClass) || workspace.isSafeToBridge(input), workspace.enter() else { return nil }
        defer { workspace.leave() }
        var result: [Key: Value] = Dictionary(minimumCapacity: members.count)
        for (name, member) in members {
            guard let key = name as? Key else { return nil }
            workspace.trail?.push(.key(name), isData: true)
            defer { workspace.trail?.pop() }
            let isNull: Bool = workspace.isNull(member)
            let value: Value? =
                !converting
                ? valueCodec.cast(member, in: workspace)
                : isNull ? .none : valueCodec.value(from: member, in: workspace)
            if let value {
                result.updateValue(value, forKey: key)
                continue
            }
            let isDropped: Bool = converting && (isNull || valueCodec.role == .enumeration)
            workspace.report(member, for: valueCodec, action: isDropped ? .dropped : .ignored)
            guard isDropped else { return nil }
        }
        return make(result)
    }
}
