import SmartCodable

/// A GeoJSON border: almost nothing but pairs of doubles.
struct Outline: SmartCodableX, Equatable, Sendable {
    var type: String = ""
    var features: [Feature] = []
}

struct Feature: SmartCodableX, Equatable, Sendable {
    var type: String = ""
    var properties: FeatureProperties = FeatureProperties()
    var geometry: Geometry = Geometry()
}

struct FeatureProperties: SmartCodableX, Equatable, Sendable {
    var name: String = ""
}

struct Geometry: SmartCodableX, Equatable, Sendable {
    var type: String = ""
    var coordinates: [[[Double]]] = []
}
