import Foundation
import SmartCore

/// Why no code could be made, and what to do about it.
package struct GeneratorError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// Makes Swift models from samples, from a JSON Schema or from an OpenAPI document.
package struct Generator {
    package enum Kind: String { case samples, schema, openapi }

    /// The name of the outermost type, or for OpenAPI that of the enum which holds all types.
    package var name: String?
    /// Nil leaves it to the content.
    package var kind: Kind?
    package var isPublic: Bool = false
    /// The names of the wanted schemas. If there are none, all are wanted.
    package var only: [String] = []
    package var keepsUnknownKeys: Bool = true
    package var layout: Layout = Layout()

    package init() {}

    /// The source, and a line for each place that has had to become a `SmartValue`.
    package func generate(from inputs: [(name: String, data: Data)]) throws(GeneratorError) -> (
        source: String, warnings: [String]
    ) {
        if let name, !Names.isLegal(type: name, inNamespace: false) {
            throw GeneratorError("\(name) cannot be the name of a type. Choose one such as Timeline.")
        }
        let documents: [SmartValue] = try inputs.map(Self.documents).flatMap { $0 }
        guard let first = documents.first else { throw GeneratorError("There is no input.") }
        let kind: Kind = kind ?? Self.kind(of: first)
        var (roots, warnings): ([Definition], [String]) = ([], [])
        if kind == .samples {
            guard only.isEmpty else { throw GeneratorError("--only chooses among schemas, but the input is samples.") }
            var reader: SampleReader = SampleReader()
            (roots, warnings) = ([reader.read(documents, as: name ?? "Model")], reader.warnings)
        } else {
            guard documents.count == 1 else { throw GeneratorError("Give one document of schemas at a time.") }
            guard first["swagger"] == nil else {
                throw GeneratorError(
                    "This is Swagger 2. Convert it to OpenAPI 3 first, for example with swagger2openapi.")
            }
            let document: SchemaDocument = SchemaDocument(first)
            let rootName: String? =
                kind == .schema && (document.root.hasStructure || document.named.isEmpty)
                ? name ?? first["title"]?.string ?? "Model" : nil
            let reader: SchemaReader = SchemaReader(document, rootName: rootName, keepsUnknownKeys: keepsUnknownKeys)
            (roots, warnings) = (try reader.read(only: only), reader.warnings)
            guard !roots.isEmpty else { throw GeneratorError("The document has no schemas under components.") }
        }
        let named: Set<Definition> = Set(roots)
        let definitions: [Definition] = roots + roots.withNeeded.filter { !named.contains($0) }
        definitions.boxWhereNeeded()
        let writer: ModelWriter = ModelWriter(
            definitions, namespace: kind == .openapi ? name ?? "API" : nil, isPublic: isPublic)
        var seen: Set<String> = []
        return (writer.source(in: layout), warnings.filter { seen.insert($0).inserted }.map(\.printable))
    }

    private static func kind(of document: SmartValue) -> Kind {
        if (document["openapi"] ?? document["swagger"])?.string != nil { return .openapi }
        // A sample may name the schema that it follows, and may have `type` and `properties`, as GeoJSON has.
        let isSchema: Bool =
            document["$schema"]?.string?.contains("json-schema.org") == true || document["$defs"]?.object != nil
            || (document["type"] == "object"
                && document["properties"]?.object?.allSatisfy { $0.value.object != nil } == true)
            || (document["type"] == "array" && document["items"]?.object != nil)
            || ["oneOf", "anyOf", "allOf"].contains { document[$0]?.array != nil }
            || document["$ref"]?.string?.hasPrefix("#/") == true
        return isSchema ? .schema : .samples
    }

    /// The one document of a file, or its JSON Lines.
    private static func documents(in input: (name: String, data: Data)) throws(GeneratorError) -> [SmartValue] {
        do { return [try SmartValue(parsing: input.data)] } catch {
            let lines: [Data] = input.data.split { $0 == .lineFeed || $0 == .carriageReturn }.filter {
                $0.contains { $0 > .space }
            }
            guard (error as? SmartParseError)?.kind == .severalDocuments else {
                let isYAML: Bool = lines.prefix(50).contains {
                    String(decoding: $0, as: UTF8.self).range(of: #"^(---|[\w$]+:( |$))"#, options: .regularExpression)
                        != nil
                }
                throw GeneratorError(
                    isYAML
                        ? "\(input.name) looks like YAML. Convert it to JSON first, for example with `yq -o json`."
                        : "\(input.name) is not JSON: \(error)")
            }
            return try lines.enumerated().map { position, line throws(GeneratorError) in
                do { return try SmartValue(parsing: line) } catch {
                    throw GeneratorError(
                        "\(input.name), record \(position + 1): \(error). In a file of several documents, each needs one line."
                    )
                }
            }
        }
    }
}
