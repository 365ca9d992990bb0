import Foundation

/// Measures the library from outside its modules. `--help` tells how to use it.
@main
enum Benchmarks {
    static func main() {
        do {
            try run(Array(CommandLine.arguments.dropFirst()))
        } catch {
            Terminal.note("error: \(error)")
            exit(1)
        }
    }

    private static func run(_ arguments: [String]) throws {
        if arguments.first == ChildProcess.flag { return try ChildProcess.serve(Array(arguments.dropFirst())) }
        if arguments.contains("--help") || arguments.contains("-h") { return print(Options.usage) }
        let options: Options = try Options(arguments)
        let runner: Runner = Runner(options: options, inputs: try Inputs(corpus: options.corpus))
        #if DEBUG
        Terminal.note("warning: this is a debug build, so its figures mean little; use -c release")
        #endif
        for suite in options.suites { try runner.run(suite) }
        guard runner.rowCount > 0 else { throw BenchmarkError("no row of these suites is selected; see --help") }

        let report: Report = Report(sections: runner.sections)
        if options.printsJSON { print(try report.json()) }
        if let path = options.chartPath { try Chart(report).write(to: path) }
    }
}
