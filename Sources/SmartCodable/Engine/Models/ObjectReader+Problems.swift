// A model's initializer ends at the first property that it cannot do without. A validation wants to hear of the others
// too, so the engine reads them by the table.
extension ObjectReader {
    /// Notes why the present field has failed its model, and the problems of the fields that are still to come.
    @inline(never)
    func gatherProblems(after failure: ReadFailure) {
        let (object, context): (Cursor, DecodingContext) = (cursor, cursor.context)
        if let origin = failure.origin { context.journal.events.append(origin) }
        guard !flags.contains(.afterFailure), let part = table?.takeUnretainedValue(),
            part.table.isDeclared || part.caseNumber >= 0
        else { return }
        readRest(of: part)
        guard part.model.table.hasDeclaredParts else { return }
        for other in part.model.declaredLineage(in: context) ?? [] where other !== part && !hasRead(other) {
            try? other.reader(at: object, flags: []).readRest(of: other)
        }
    }

    /// Reading the part of a class twice would double the time at each level of nesting.
    private func hasRead(_ part: BoundTable) -> Bool {
        part.fields.contains { field in
            cursor.value(forKey: field.firstKey, style: part.style ?? style).map {
                cursor.document[$0].marks.contains(.read)
            } == true
        }
    }

    private func readRest(of part: BoundTable) {
        flags.formUnion([.afterFailure, .throwsFailures])
        while next < part.slots.count, cursor.context.finalError == nil {
            let (member, node): (ModelTable.Member, Int) = (part.table.members[next], advance())
            var property: Property = property(part.fields[next - 1], at: node)
            if node == 0 { property.locate(style: style) }
            // Only the model's own code has the initial value, but it is enough to know that there is one.
            guard member.start == .none || (member.start == .initialValue && property.isPresent) else { continue }
            func read<Value>(_ type: Value.Type) { _ = try? unusual(node) { Value?.none } }
            _openExistential(member.type, do: read)
        }
    }
}
