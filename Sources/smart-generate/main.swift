import Foundation
import SmartCore
import SmartGenerator

let usage: String = """
    Usage: smart-generate [OPTION...] [FILE...]

    Writes Swift models for JSON samples (documents or JSON Lines), a JSON Schema or an OpenAPI 3 document.
    With no FILE, or with -, it reads standard input.

      --name NAME          The outermost type (Model), or for OpenAPI the enum that holds all types (API).
      --from KIND          samples, schema or openapi. Without it, the content tells.
      --only NAME,NAME     Only these schemas, and what they need.
      --public             Makes the types public.
      --drop-unknown-keys  Leaves out @SmartExtras, unless a schema asks for other keys. Such models read faster.
      --output FILE        Writes there, and not to standard output.
      --help               Shows this text.
    """

func note(_ message: String) { FileHandle.standardError.write(Data("\(message)\n".utf8)) }

func fail(_ message: String, status: Int32 = 1) -> Never {
    note("smart-generate: \(message)")
    exit(status)
}

/// The layout that `swift format` would ask for in a folder.
func layout(in folder: URL) -> Layout {
    var layout: Layout = Layout()
    let folders: some Sequence<URL> = sequence(first: folder.standardizedFileURL) {
        $0.pathComponents.count > 1 ? $0.deletingLastPathComponent() : nil
    }
    guard
        let settings = folders.lazy.compactMap({
            try? SmartValue(parsing: Data(contentsOf: $0.appendingPathComponent(".swift-format")))
        }).first(where: { _ in true })
    else { return layout }
    if let length = settings["lineLength"]?.number?.integer(as: UInt16.self) { layout.lineLength = Int(length) }
    if let spaces = settings["indentation"]?["spaces"]?.number?.integer(as: UInt8.self) {
        layout.indentation = String(repeating: " ", count: Int(spaces))
    }
    if settings["indentation"]?["tabs"] != nil { layout.indentation = "\t" }
    return layout
}

var generator: Generator = Generator()
var (paths, output): ([String], URL?) = ([], nil)
var arguments: ArraySlice<String> = CommandLine.arguments.dropFirst()
while let argument = arguments.popFirst() {
    switch argument {
    case "--help", "-h":
        print(usage)
        exit(0)
    case "--public": generator.isPublic = true
    case "--drop-unknown-keys": generator.keepsUnknownKeys = false
    case "--name", "--from", "--only", "--output":
        guard let value = arguments.popFirst() else { fail("\(argument) needs a value.", status: 2) }
        switch argument {
        case "--name": generator.name = value
        case "--only": generator.only += value.split(separator: ",").map { $0.trimmingCharacters(in: .whitespaces) }
        case "--output": output = URL(fileURLWithPath: value)
        default:
            guard let kind = Generator.Kind(rawValue: value) else {
                fail("--from takes samples, schema or openapi.", status: 2)
            }
            generator.kind = kind
        }
    case _ where argument.hasPrefix("--"): fail("There is no option \(argument).\n\n\(usage)", status: 2)
    case _ where argument.contains("://"):
        fail("It reads only files. Download \(argument) first, or pipe it in.", status: 2)
    default: paths.append(argument)
    }
}
if paths.isEmpty, isatty(STDIN_FILENO) != 0 { fail("There is no input.\n\n\(usage)", status: 2) }

let inputs: [(name: String, data: Data)] = (paths.isEmpty ? ["-"] : paths).map { path in
    guard path != "-" else { return ("Standard input", FileHandle.standardInput.readDataToEndOfFile()) }
    do { return (path, try Data(contentsOf: URL(fileURLWithPath: path))) } catch {
        fail("\(path): \(error.localizedDescription)")
    }
}
generator.layout = layout(
    in: output?.deletingLastPathComponent() ?? URL(fileURLWithPath: FileManager.default.currentDirectoryPath))

do {
    let (source, warnings): (String, [String]) = try generator.generate(from: inputs)
    for warning in warnings { note(warning) }
    if let output {
        try FileManager.default.createDirectory(
            at: output.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(source.utf8).write(to: output, options: .atomic)
    } else {
        try FileHandle.standardOutput.write(contentsOf: Data(source.utf8))
    }
} catch let error as GeneratorError {
    fail(error.description.printable)
} catch {
    fail(error.localizedDescription)
}
