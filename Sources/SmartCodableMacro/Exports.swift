// SmartCodable 7 has its macro in a module of this name, so its users' imports stay as they are.
@_exported import SmartMacros
