// swift-tools-version: 6.0

import PackageDescription

let package: Package = Package(
    name: "SmartCodable",
    platforms: [.iOS(.v15), .macOS(.v12), .tvOS(.v15), .watchOS(.v8)],
    products: [
        .library(name: "SmartCore", targets: ["SmartCore"]),
        .library(name: "SmartPatcher", targets: ["SmartPatcher"]),
        .library(name: "SmartDefaults", targets: ["SmartDefaults"]),
        .library(name: "SmartSentinel", targets: ["SmartSentinel"]),
    ],
    targets: [
        .target(name: "SmartCore"),
        .target(name: "SmartPatcher", dependencies: ["SmartCore"]),
        .target(name: "SmartDefaults"),
        .target(name: "SmartSentinel", dependencies: ["SmartCore"]),
        .testTarget(name: "SmartCoreTests", dependencies: ["SmartCore"]),
    ]
)
