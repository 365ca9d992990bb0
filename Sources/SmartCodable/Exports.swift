@_exported import Foundation
@_exported import SmartCore
@_exported import SmartDefaults
@_exported import SmartPatcher
@_exported import SmartSentinel
