/// The fields of one `@SmartModel` type as a catalog needs them: with their codecs and mappings, and with their keys
/// made ready for the settings of the present call.
final class DeclaredFields {
    struct Slot: BitwiseCopyable {
        /// The catalog owns the codec, which may own these fields.
        let codec: Unmanaged<AnyCodec>
        /// A value that the walk has found can be read by the codec alone.
        let isSimple: Bool
        /// If the walk has found no value, there is none.
        var isIndexed: Bool = false
        /// The field is written under the literal at its position.
        var hasLiteral: Bool = false
    }

    let table: _SmartTable
    /// The mappings that the fields were made with.
    let mapped: ModelTable?
    let fields: [Field]
    /// What `Property` adds to the mode of each field's value.
    let fieldMode: Cursor.Mode
    /// The model's own key style.
    let style: KeyStyle?
    @exclusivity(unchecked) private(set) var slots: RawBuffer<Slot> = RawBuffer()
    @exclusivity(unchecked) private(set) var index: KeyIndex = KeyIndex(capacity: 0)
    @exclusivity(unchecked) private(set) var literals: KeyLiterals = KeyLiterals([], escapesSlashes: false)
    /// The keys that `literals` has, without their quotes.
    private(set) var writtenKeys: [String] = []
    @exclusivity(unchecked) private(set) var writtenFilter: KeyFilter = KeyFilter()
    @exclusivity(unchecked) private var indexedStyle: KeyStyle?
    @exclusivity(unchecked) private var writtenForm: WrittenForm?

    /// The settings that decide how a key is written.
    private struct WrittenForm: Equatable {
        let style: KeyStyle
        let useMappedKeys: Bool
        let escapesSlashes: Bool
    }

    init(_ table: _SmartTable, mapped: ModelTable?, in catalog: Catalog) {
        (self.table, self.mapped, style) = (table, mapped, mapped?.style ?? table.style)
        fieldMode = table.mappable == nil ? .required : []
        var fields: [Field] = []
        fields.reserveCapacity(table.entries.count)
        slots.reserve(table.entries.count)
        for entry in table.entries {
            var field: Field = entry.field
            // A mapping of an `@Observable` class names the storage of its property.
            if let mapping = mapped?.field(named: field.name) ?? mapped?.field(named: "_" + field.name) {
                if !mapping.keys.isEmpty { field.keys = mapping.keys }
                field.transformer = mapping.transformer ?? field.transformer
            }
            let codec: AnyCodec = catalog.anyCodec(for: entry.type)
            if field.isFlat { field.flatten(codec) }
            field.usesTypeDefault = table.mappable != nil
            fields.append(field)
            slots.append(Slot(codec: .passUnretained(codec), isSimple: field.isOrdinary && !codec.takesProperty))
        }
        self.fields = fields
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
            guard slots[unchecked: position].isSimple, table.entries[position].start != .constant, style != .custom
            else { continue }
            // The key that the style most likely rewrites to the field's. Any other is left to the search.
            let spelt: String =
                style == .unchanged || field.ownsKey && self.style != nil
                ? field.firstKey : style.inverse.apply(to: field.firstKey)
            let isRead: Bool =
                spelt == field.firstKey
                ? !field.keys.isEmpty || style == .flexible || style.apply(to: spelt) == spelt
                : style.apply(to: spelt) == field.firstKey
            guard isRead, index.insert(spelt, for: position) else { continue }
            slots[unchecked: position].isIndexed = field.keys.count <= 1 && !field.firstKey.utf8.contains(.dot)
        }
    }

    /// Makes `literals` ready for the settings of a call.
    @inline(__always)
    func prepareLiterals(for output: Output) {
        let context: EncodingContext = output.context
        let form: WrittenForm = WrittenForm(
            style: context.settings.keyStyle, useMappedKeys: context.settings.useMappedKeys,
            escapesSlashes: context.escapesSlashes)
        if writtenForm != form { makeLiterals(in: form, for: output) }
    }

    @inline(never)
    private func makeLiterals(in form: WrittenForm, for output: Output) {
        (writtenForm, writtenKeys, writtenFilter) = (form, [], KeyFilter())
        for position in fields.indices {
            let pieces: [String] =
                slots[unchecked: position].isSimple && form.style != .custom
                ? property(at: position, in: output).pieces : []
            // Of two fields with one key the second takes the long way, which notices that.
            let hasLiteral: Bool =
                pieces.count == 1 && !fields[position].isOmitted
                && !(noteWritten(pieces[0]) && writtenKeys.contains(pieces[0]))
            slots[unchecked: position].hasLiteral = hasLiteral
            writtenKeys.append(hasLiteral ? pieces[0] : "")
        }
        literals = KeyLiterals(writtenKeys, escapesSlashes: form.escapesSlashes)
    }

    /// Adds a key to the filter, and tells whether it may have been there.
    private func noteWritten(_ key: String) -> Bool {
        key.withBytes { bytes in bytes.baseAddress.map { writtenFilter.insert($0, count: bytes.count) } ?? true }
    }

    func property(at position: Int, in output: Output) -> PropertyOutput {
        let field: Field = fields[position]
        return PropertyOutput(
            field, in: output, key: PathKey(stringValue: field.ownsKey ? field.firstKey : field.name), ownStyle: style)
    }
}

extension CodableCatalog {
    /// The fields that a `@SmartModel` type declares itself, under the mappings of the model that is being coded.
    func fields(of type: any SmartDeclaredModel.Type, mapped: ModelTable?) -> DeclaredFields {
        let known: DeclaredFields? = declaredFields[ObjectIdentifier(type)]
        if let known, known.mapped === mapped { return known }
        let fields: DeclaredFields = DeclaredFields(known?.table ?? type._smartTable(), mapped: mapped, in: self)
        declaredFields[ObjectIdentifier(type)] = fields
        return fields
    }
}
