import SmartMacroEngine

/// The program that the compiler starts to expand the macros. The work lies in a library, where tests can reach it.
@main
enum SmartMacrosPlugin {
    static func main() throws {
        try PluginServer.run()
    }
}
