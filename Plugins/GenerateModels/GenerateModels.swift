import Foundation
import PackagePlugin

/// `swift package generate-models`, which hands its arguments to `smart-generate`.
@main
struct GenerateModels: CommandPlugin {
    func performCommand(context: PluginContext, arguments: [String]) throws {
        let tool: Process = Process()
        (tool.executableURL, tool.arguments) = (try context.tool(named: "smart-generate").url, arguments)
        // A plugin's standard input is the package manager's channel to it.
        tool.standardInput = FileHandle.nullDevice
        try tool.run()
        tool.waitUntilExit()
        if tool.terminationStatus != 0 { Diagnostics.error("No models were generated.") }
    }
}
