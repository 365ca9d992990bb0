// swift-tools-version: 6.0

import CompilerPluginSupport
import PackageDescription

let package: Package = Package(
    name: "SmartCodable",
    platforms: [.iOS(.v15), .macOS(.v12), .tvOS(.v15), .watchOS(.v8)],
    products: [
        .library(name: "SmartCore", targets: ["SmartCore"]),
        .library(name: "SmartPatcher", targets: ["SmartPatcher"]),
        .library(name: "SmartDefaults", targets: ["SmartDefaults"]),
        .library(name: "SmartSentinel", targets: ["SmartSentinel"]),
        .library(name: "SmartCodable", targets: ["SmartCodable"]),
        .library(name: "SmartCompat", targets: ["SmartCompat"]),
        .library(name: "SmartMacros", targets: ["SmartMacros"]),
        .library(name: "SmartCodableMacro", targets: ["SmartCodableMacro"]),
        .library(name: "SmartStreams", targets: ["SmartStreams"]),
        .executable(name: "smart-generate", targets: ["smart-generate"]),
        .plugin(name: "GenerateModels", targets: ["GenerateModels"]),
    ],
    targets: [
        .target(name: "SmartCore"),
        .target(name: "SmartPatcher", dependencies: ["SmartCore"]),
        .target(name: "SmartDefaults"),
        .target(name: "SmartSentinel", dependencies: ["SmartCore"]),
        .target(name: "SmartCodable", dependencies: ["SmartCore", "SmartPatcher", "SmartDefaults", "SmartSentinel"]),
        .target(name: "SmartCompat", dependencies: ["SmartCodable"]),
        .target(name: "SmartMacroEngine"),
        .macro(name: "SmartMacrosPlugin", dependencies: ["SmartMacroEngine"]),
        .target(name: "SmartMacros", dependencies: ["SmartCodable", "SmartMacrosPlugin"]),
        .target(name: "SmartCodableMacro", dependencies: ["SmartMacros"]),
        .target(name: "SmartStreams", dependencies: ["SmartCodable"]),
        .target(name: "SmartGenerator", dependencies: ["SmartCore", "SmartPatcher"]),
        .executableTarget(name: "smart-generate", dependencies: ["SmartCore", "SmartGenerator"]),
        .plugin(
            name: "GenerateModels",
            capability: .command(
                intent: .custom(
                    verb: "generate-models",
                    description: "Writes Swift models for JSON samples, a JSON Schema or OpenAPI."),
                permissions: [.writeToPackageDirectory(reason: "It writes the file that --output names.")]),
            dependencies: ["smart-generate"]),

        .executableTarget(name: "Quickstart", dependencies: ["SmartMacros"], path: "Examples/Quickstart"),
        .executableTarget(name: "ReadStream", dependencies: ["SmartStreams"], path: "Examples/ReadStream"),
        .executableTarget(
            name: "Benchmarks", dependencies: ["SmartCodable", "SmartCompat", "SmartMacros", "SmartStreams"],
            path: "Benchmarks"),

        .testTarget(name: "SmartCoreTests", dependencies: ["SmartCore"]),
        .testTarget(name: "SmartPatcherTests", dependencies: ["SmartPatcher"]),
        .testTarget(name: "SmartDefaultsTests", dependencies: ["SmartDefaults"]),
        .testTarget(name: "SmartSentinelTests", dependencies: ["SmartSentinel"]),
        .testTarget(name: "SmartCodableTests", dependencies: ["SmartCodable"]),
        .testTarget(name: "SmartGeneratorTests", dependencies: ["SmartGenerator", "SmartMacros"]),
        .testTarget(
            name: "OlderAppTests", dependencies: ["SmartCodable", "SmartCodableMacro"],
            swiftSettings: [.swiftLanguageMode(.v5)]),
        .testTarget(name: "KakaCompatTests", dependencies: ["SmartCompat"], swiftSettings: [.swiftLanguageMode(.v5)]),
        .testTarget(name: "SwiftyCompatTests", dependencies: ["SmartCompat"]),
        .testTarget(
            name: "SmartMacrosTests", dependencies: ["SmartMacros", "SmartMacroEngine", "SmartCompat", "LocalServer"]),
        .testTarget(name: "SmartStreamsTests", dependencies: ["SmartStreams", "SmartMacros", "LocalServer"]),
        .target(name: "LocalServer", path: "Tests/LocalServer"),
        .testTarget(name: "ReliabilityTests", dependencies: ["SmartCompat", "SmartMacros", "FuzzTargets"]),
        // The table of cases is a library, so that it can run in a release build without every other test being built.
        .target(
            name: "CaseTable", dependencies: ["SmartCompat", "SmartMacros", "SmartStreams"], path: "Tests/CaseTable"),
        .testTarget(name: "CaseTableTests", dependencies: ["CaseTable"]),
        .executableTarget(name: "RunCaseTable", dependencies: ["CaseTable"], path: "Tests/RunCaseTable"),
        .target(
            name: "FuzzTargets", dependencies: ["SmartCompat", "SmartMacroEngine", "SmartMacros", "SmartStreams"],
            path: "Fuzz/Targets"
        ),
    ]
)

#if compiler(>=6.2)
// The same tests in both language modes, with the settings of a new Xcode project. These tools have no setting for the
// default isolation. An unsafe flag bars a client only from the targets that have it, and no product has these.
package.targets += [("MainActorTests", SwiftLanguageMode.v6), ("MainActorSwift5Tests", .v5)].map { name, mode in
    .testTarget(
        name: name, dependencies: ["SmartCompat", "SmartMacros"],
        swiftSettings: [
            .swiftLanguageMode(mode), .unsafeFlags(["-default-isolation", "MainActor"]),
            .enableUpcomingFeature("InferIsolatedConformances"),
            .enableUpcomingFeature("NonisolatedNonsendingByDefault"),
        ])
}
#endif
