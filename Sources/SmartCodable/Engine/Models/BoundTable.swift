/// A `ModelTable` made ready for the calls of one thread: each member with its codec and the mappings of the present
/// call, and with its key resolved for reading and for writing.
package final class BoundTable {
    struct Slot: BitwiseCopyable {
        /// The catalog owns the codec, which may own this table.
        let codec: Unmanaged<AnyCodec>
        /// A value under the field's first key can be read by the codec alone.
        let isSimple: Bool
        let writesNull: Bool
        let offset: Int
        let shortcut: PlainType
        /// If the walk over an object has found no value, there is none.
        var isIndexed: Bool = false
        /// The field is written under the literal at its position.
        var hasLiteral: Bool = false
    }

    let table: ModelTable
    /// If this is only a part of a model, such as what a superclass declares or a union's case, that model's table.
    private let whole: Unmanaged<BoundTable>?
    /// If this is the table of a union's case, what `ModelTable.Case` says of it. Otherwise the number is -1.
    let caseNumber: Int
    /// The tags of the case, as they are spelt.
    @exclusivity(unchecked) private(set) var ownTags: [SmartValue]
    let hasOwnObject: Bool
    /// The one field is the whole value, as that of an untagged union's case is.
    let isWhole: Bool
    let isUnion: Bool
    let form: ModelTable.Union.Form?
    /// What a cursor keeps of its mode on entering the model, and what it gains.
    let modes: (kept: Cursor.Mode, own: Cursor.Mode)

    /// The first field is flat, and so writes keys of which the table knows nothing.
    let startsFlat: Bool
    /// Whether initial values have to come from the model's `init()`, since the declarations may not tell them.
    let asksInit: Bool

    @exclusivity(unchecked) private(set) var mappings: Mappings?
    @exclusivity(unchecked) private(set) var fields: [Field] = []
    @exclusivity(unchecked) var slots: RawBuffer<Slot> = RawBuffer()
    /// The model's own key style.
    @exclusivity(unchecked) private(set) var style: KeyStyle?
    /// The cases of a union, or what each class in a line of inheritance declares.
    @exclusivity(unchecked) private(set) var parts: [BoundTable] = []
    /// The same with their types, to be searched for each value without counting a reference.
    @exclusivity(unchecked) private(set) var lentParts: RawBuffer<(type: Any.Type, table: Unmanaged<BoundTable>)> =
        RawBuffer()
    /// The tags of a union, and for each the position of its case in `parts`.
    @exclusivity(unchecked) private(set) var tags: NameTable = NameTable()
    @exclusivity(unchecked) private(set) var taggedParts: RawBuffer<Int> = RawBuffer()
    /// The catalog of the formats that have reached the type; nil if none has.
    @exclusivity(unchecked) var scope: Unmanaged<Catalog>?

    /// For a union with no tag, the case that alone is an object, that alone is an array, and that takes any string.
    @exclusivity(unchecked) var soleCases: (object: BoundTable?, array: BoundTable?, string: BoundTable?)?
    /// The key of a union's tag, as the call most likely spells it.
    @exclusivity(unchecked) var tagKey: RawBuffer<UInt8> = RawBuffer()
    @exclusivity(unchecked) private(set) var index: KeyIndex = KeyIndex()
    private var fieldCodecs: RawBuffer<Unmanaged<AnyCodec>> = RawBuffer()
    @exclusivity(unchecked) private var indexedStyle: KeyStyle?
    /// How the model is read in one pass under a key style, and whether that holds in the last call that has asked.
    @exclusivity(unchecked) var planned: (style: KeyStyle?, plan: ScanPlan?, call: Int, usable: Unmanaged<ScanPlan>?) =
        (nil, nil, 0, nil)
    @exclusivity(unchecked) var written: WrittenKeys = WrittenKeys()
    @exclusivity(unchecked) var reflected: Reflected = Reflected()
    /// The call that the mappings were asked in; 0 before the first.
    @exclusivity(unchecked) private var call: Int = 0

    package convenience init(_ table: ModelTable) { self.init(table, partOf: nil) }

    private init(_ table: ModelTable, partOf whole: BoundTable?, as unionCase: ModelTable.Case? = nil) {
        (self.table, self.whole, isUnion) = (table, whole.map(Unmanaged.passUnretained), table.union != nil)
        (caseNumber, ownTags, hasOwnObject) = (
            unionCase?.number ?? -1, unionCase?.tags ?? [], unionCase?.hasOwnObject == true
        )
        isWhole = whole?.table.union?.form == .untagged && table.members.first?.field.isFlat == true
        form = table.union?.form
        startsFlat = table.members.first?.field.isFlat == true

        let model: ModelTable = whole?.table ?? table
        asksInit = model.makeInitial != nil && unionCase == nil && (table.hasOwnInit || model.type != table.type)
        if let policy = whole?.table.policy ?? table.policy {
            // A union reads dates as the model around it does, but never invents a value or ignores a null.
            let inherited: Cursor.Mode = table.union == nil ? [] : Cursor.Mode(.guessesDates)
            modes = (inherited.union(.sharesObject), Cursor.Mode(policy).union(.insideModel))
        } else {
            modes = (Cursor.Mode(rawValue: .max), [])
        }
        for one in table.union?.cases ?? [] { _ = addPart(one.table, as: one) }
    }

    var tag: SmartValue? { ownTags.first }

    /// The formats that the type declares, and otherwise those that have reached it.
    var formats: Formats {
        let own: ModelTable = caseNumber < 0 ? table : model.table
        var outer: Formats =
            sequence(first: self) { $0.whole?.takeUnretainedValue() }.compactMap(\.scope).first?.takeUnretainedValue()
            .formats ?? Formats()
        if model.mappings?.style != nil { outer.style = nil }
        return Formats(style: own.style, dates: own.dates).over(outer)
    }

    /// For the paths that every key takes, where counting a reference would show. The table keeps them alive.
    var unmanagedMappings: Unmanaged<Mappings>? { @inline(__always) get { mappings.map(Unmanaged.passUnretained) } }

    /// The table that has the model's mappings, hooks and initial values.
    var model: BoundTable { whole?.takeUnretainedValue() ?? self }

    /// The mode in which the model is read, which is tolerant wherever it stands.
    @inline(__always)
    func mode(entering mode: Cursor.Mode, in context: DecodingContext) -> Cursor.Mode {
        mode.intersection(modes.kept).union(modes.own).union(context.tolerance)
    }

    @inline(__always)
    func entering(_ cursor: Cursor) -> Cursor { cursor.with(mode(entering: cursor.mode, in: cursor.context)) }

    /// The table of the members that `type` declares itself, as they are in this model.
    @inline(__always)
    func part(of type: Any.Type, in context: CallContext, _ describe: () -> ModelTable) -> BoundTable {
        prepare(in: context)
        if table.isDeclared, table.type == type { return self }
        let part: BoundTable = (knownPart(of: type) ?? addPart(describe())).takeUnretainedValue()
        part.prepare(in: context)
        return part
    }

    /// The part of a class that has been met already.
    @inline(__always)
    func knownPart(of type: Any.Type) -> Unmanaged<BoundTable>? {
        isUnion ? nil : lentParts.contents.first { $0.type == type }?.table
    }

    private func addPart(_ table: ModelTable, as unionCase: ModelTable.Case? = nil) -> Unmanaged<BoundTable> {
        let part: BoundTable = BoundTable(table, partOf: self, as: unionCase)
        parts.append(part)
        lentParts.append((table.type, .passUnretained(part)))
        return .passUnretained(part)
    }

    /// Has to precede any other use in a call. It asks the model for its mappings, once in each.
    @inline(__always)
    func prepare(in context: CallContext) { if call != context.catalog.call { renew(in: context) } }

    @inline(never)
    private func renew(in context: CallContext) {
        let asked: Mappings? = whole == nil ? table.askMappings?() : model.mappings
        if call == 0 || asked != nil || mappings != nil {
            mappings = asked
            bind(in: context.catalog, by: nil)
        }
        call = context.catalog.call
        if let outer = context.enclosing, context is DecodingContext {
            outer.modelsDecodedInside.insert(ObjectIdentifier(table.type))
        }
    }

    /// Finds each member's codec. That cannot be done at once, or a type that holds itself would never end.
    package func bind(in catalog: Catalog, by supplier: (any CodecSupplier.Type)?) {
        let formats: Formats = formats
        let ownStyle: KeyStyle? = table.isDeclared || caseNumber >= 0 ? formats.style : table.style
        style = mappings?.style ?? ownStyle
        if let union = table.union, tags.count == 0 { spellTags(of: union) }
        guard !table.members.isEmpty else { return }
        (fields, slots.count, indexedStyle, written.form) = ([], 0, nil, nil)
        planned.style = nil
        fields.reserveCapacity(table.members.count)
        for member in table.members {
            var field: Field = member.field
            if let ownStyle, field.keys.isEmpty {
                field.spell(in: ownStyle, isInherited: model.table.style == nil && table.style == nil)
            }
            // A mapping of an `@Observable` class names the storage of its property.
            if let mapping = mappings?.field(named: field.name) ?? mappings?.field(named: "_" + field.name) {
                if !mapping.keys.isEmpty { field.keys = mapping.keys }
                field.transformer = mapping.transformer ?? field.transformer
            }
            // Mappings bind a table anew in each call, which must not add a catalog each time.
            let codec: AnyCodec =
                fieldCodecs.count > fields.count
                ? fieldCodecs[unchecked: fields.count].takeUnretainedValue()
                : catalog.scope(field.formats.over(formats)).anyCodec(for: member.type, by: supplier)
            if fieldCodecs.count == fields.count { fieldCodecs.append(.passUnretained(codec)) }
            // The value of a union's case has no key to go under instead.
            if field.isFlat, caseNumber < 0 { field.flatten(codec) }
            // Nil is left out, as synthesized code leaves it out.
            if codec.isOptional { field.omitsNil = true }
            let policy: Policy = model.table.policy ?? table.policy ?? .careful
            if member.start == .initialValue, !field.isFlat, !policy.contains(.ignoresNull) { field.writesNull = true }
            field.mustReadBack = field.transformer != nil && !policy.contains(.bypassesTransformers)
            fields.append(field)
            slots.append(
                Slot(
                    codec: .passUnretained(codec), isSimple: field.isOrdinary && !codec.takesProperty,
                    writesNull: field.writesNull, offset: member.offset,
                    shortcut: supplier == nil ? .none : PlainType(member.type)))
        }
    }

    private func spellTags(of union: ModelTable.Union) {
        for (position, one) in union.cases.enumerated() {
            if union.form == .external, one.isTaggedByName, let style, style.inverse.apply(to: one.name) != one.name {
                parts[position].ownTags.insert(.string(style.inverse.apply(to: one.name)), at: 0)
            }
            for tag in parts[position].ownTags
            where tag.tagText?.withBytes({ tags.number(for: $0) }) == taggedParts.count { taggedParts.append(position) }
        }
    }

    /// The codec of a field, whose type the caller knows: the macro names the same property in the table and in each
    /// function that reads or writes it.
    @inline(__always)
    func codec<Value>(at position: Int) -> Unmanaged<Codec<Value>> {
        assert(slots[unchecked: position].codec.takeUnretainedValue().type == Value.self)
        return .fromOpaque(slots[unchecked: position].codec.toOpaque())
    }

    /// Makes `index` ready for objects whose keys are in a style.
    @inline(__always)
    func prepareIndex(for style: KeyStyle) { if indexedStyle != style { makeIndex(for: style) } }

    @inline(never)
    private func makeIndex(for style: KeyStyle) {
        index = KeyIndex(capacity: fields.count)
        indexedStyle = style
        for (position, field) in fields.enumerated() {
            slots[unchecked: position].isIndexed = false
            guard field.rules.isEmpty, let key = indexedKey(at: position, in: style), index.insert(key, for: position)
            else { continue }
            slots[unchecked: position].isIndexed = field.keys.count <= 1 && !key.isEmpty && !key.utf8.contains(.dot)
        }
    }

    /// The key that a style most likely rewrites to a field's, if a value under that can be taken as it is. Any other
    /// is left to the search.
    func indexedKey(at position: Int, in style: KeyStyle) -> String? {
        guard slots[unchecked: position].isSimple, table.members[position].start != .constant, style != .custom else {
            return nil
        }
        let field: Field = fields[position]
        let spelt: String =
            style == .unchanged || field.ownsKey && self.style != nil
            ? field.firstKey : style.inverse.apply(to: field.firstKey)
        let isRead: Bool =
            spelt == field.firstKey
            ? !field.keys.isEmpty || style == .flexible || style.apply(to: spelt) == spelt
            : style.apply(to: spelt) == field.firstKey
        return isRead && !spelt.hasEscapedDot ? spelt : nil
    }
}
