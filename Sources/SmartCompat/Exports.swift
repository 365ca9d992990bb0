@_exported import SmartCodable
