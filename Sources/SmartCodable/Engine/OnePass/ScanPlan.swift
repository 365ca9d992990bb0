/// How the fields of a model are taken from the text in one pass: those of a struct, of a union's case, or of all the
/// classes in a line of inheritance.
final class ScanPlan {
    struct Slot: BitwiseCopyable {
        let codec: Unmanaged<AnyCodec>
        let table: Unmanaged<BoundTable>
        let position: Int
        /// The field's member is found by its bytes. Otherwise it is left to the general way.
        let isTaken: Bool
        /// If its key is missing, its initial value can stand as it is, with no hook to run.
        let keepsInitial: Bool
    }

    @exclusivity(unchecked) var layout: RecordLayout
    @exclusivity(unchecked) private(set) var slots: RawBuffer<Slot> = RawBuffer()
    /// Each part's type, and the number of its first field.
    @exclusivity(unchecked) private(set) var starts: RawBuffer<(type: Any.Type, field: Int)> = RawBuffer()
    /// How many bytes the values take. Their states follow them.
    let size: Int
    let style: KeyStyle
    let caseNumber: Int
    let asksInit: Bool
    let modes: (kept: Cursor.Mode, own: Cursor.Mode)
    /// The one field is a model that is read from the same object, as the value of a union's case may be.
    let isShell: Bool
    /// It is even the whole value, whatever kind of JSON that is.
    let isWhole: Bool

    /// The model, if it refuses unknown keys.
    let closedModel: Unmanaged<BoundTable>?
    private var ruledCodecs: [AnyCodec] = []

    /// Nil if a field has to see the whole object, as a flat one has, or its keys may change from call to call.
    init?(_ parts: [BoundTable], of model: BoundTable, style: KeyStyle, in context: DecodingContext) {
        (modes, closedModel) = (model.modes, model.table.refusesUnknownKeys ? .passUnretained(model) : nil)
        (self.style, caseNumber, asksInit) = (style, parts.first?.caseNumber ?? -1, parts.contains(where: \.asksInit))
        var fields: [(table: BoundTable, position: Int, field: Field)] = []
        fields.reserveCapacity(parts.reduce(0) { $0 + $1.fields.count })
        for part in parts {
            for position in part.fields.indices {
                fields.append((part, position, part.fields[position]))
                part.slots[unchecked: position].codec.takeUnretainedValue().describe(
                    &fields[fields.count - 1].field, declared: nil)
            }
        }
        let first: AnyCodec? = fields.first.map { $0.table.slots[unchecked: $0.position].codec.takeUnretainedValue() }
        isWhole = parts.first?.isWhole == true
        isShell =
            isWhole
            || model.isUnion && fields.first?.field.isFlat == true && first?.isOptional == false
                && first?.table.flatMap {
                    $0.table.isDeclared && !$0.isUnion && !$0.table.refusesUnknownKeys ? $0.findPlan(in: context) : nil
                } != nil
        guard style != .custom, isShell || !fields.contains(where: { $0.field.isFlat }),
            !fields.contains(where: {
                $0.table.slots[unchecked: $0.position].codec.takeUnretainedValue().traits.contains(.hasArguments)
            })
        else { return nil }
        // A member that two fields may want is left for the general way, where both find it.
        var wanted: WantedKeys = WantedKeys()
        for (number, one) in fields.enumerated() where one.table.isRead(one.position) {
            if one.field.keys.isEmpty { wanted.add(one.field.name, for: number) }
            for key in one.field.keys { wanted.add(key, for: number) }
        }
        var (entries, end): ([(key: String?, type: PlainType, offset: Int)], Int) = ([], 0)
        for (table, position, field) in fields {

            let codec: AnyCodec = table.slots[unchecked: position].codec.takeUnretainedValue()
            let key: String? = table.indexedKey(at: position, in: style).flatMap {
                RecordLayout.isPlain($0) && !$0.isEmpty && !$0.utf8.contains(.dot) && wanted.hasOneField(for: $0)
                    ? $0 : nil
            }
            // A field with several keys tries the next if the first is null, which only the general way can do. Under
            // `takesFirstKey` the first counts whatever it holds.
            let isTaken: Bool =
                key != nil && (field.keys.count <= 1 || table.table.policy?.contains(.takesFirstKey) == true)
            func ruled<Value>(_ type: Value.Type) -> AnyCodec { RuledCodec<Value>(codec, for: field) }
            let reader: AnyCodec = field.rules.isEmpty ? codec : _openExistential(codec.type, do: ruled)
            if reader !== codec { ruledCodecs.append(reader) }
            entries.append((isTaken ? key : nil, reader.plainType, end))
            if isTaken || (isShell && position == 0) {
                end += (codec.stride + Scratch.alignment - 1) & -Scratch.alignment
            }
            slots.append(
                Slot(
                    codec: .passUnretained(reader), table: .passUnretained(table), position: position, isTaken: isTaken,
                    keepsInitial: isTaken && codec.table == nil && !codec.traits.contains(.tellsAbsence)))
        }
        layout = RecordLayout(entries, wanted: wanted, wantsEveryKey: closedModel != nil)
        size = end
        for part in parts.indices {
            starts.append((parts[part].table.type, parts[..<part].reduce(0) { $0 + $1.fields.count }))
        }
    }
}

extension BoundTable {
    fileprivate func isRead(_ position: Int) -> Bool {
        table.members[position].start != .constant && !fields[position].isIgnored
    }

    /// The plan for the call's key style; nil if the model has to take the general way.
    @inline(__always)
    func plan(in pass: OnePass) -> Unmanaged<ScanPlan>? {
        planned.call == pass.call ? planned.usable : findPlan(in: pass.context)
    }

    @inline(never)
    fileprivate func findPlan(in context: DecodingContext) -> Unmanaged<ScanPlan>? {
        prepare(in: context)
        let style: KeyStyle = style ?? context.settings.keyStyle
        if planned.style != style, mappings == nil {
            // A model that holds itself finds no plan while its own is being made.
            (planned.style, planned.plan) = (style, nil)
            let parts: [BoundTable]? =
                table.hasDeclaredParts
                ? declaredLineage(in: context)
                : hasOwnObject || (model.form == .untagged && fields.isEmpty) ? nil : [self]
            if let parts, parts.allSatisfy({ ($0.style ?? context.settings.keyStyle) == style }) {
                planned.plan = ScanPlan(parts, of: model, style: style, in: context)
            }
        }
        (planned.call, planned.usable) = (
            context.catalog.call, mappings == nil ? planned.plan.map(Unmanaged.passUnretained) : nil
        )
        return planned.usable
    }

    /// The tables of the classes in the model's line of inheritance, from the base on; nil if one has no macro.
    func declaredLineage(in context: CallContext) -> [BoundTable]? {
        var parts: [BoundTable] = []
        for ancestor in sequence(first: table.type, next: { Runtime.superclass(of: $0) }) {
            guard ancestor is any Decodable.Type || ancestor is any Encodable.Type else { break }
            // A subclass without the macro inherits a table that is not its own.
            guard let own = (ancestor as? any SmartDeclaredModel.Type)?._smartTable().table, own.type == ancestor,
                !own.isCodedByHand
            else {
                return nil
            }
            parts.insert(part(of: ancestor, in: context) { own }, at: 0)
        }
        return parts
    }
}
