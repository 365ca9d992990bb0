import SmartCodable

struct Airport: SmartCodableX, Equatable, Sendable {
    var name: String = ""
    var iata: String = ""
    var icao: String = ""
    var coordinates: [Double] = []
    var runways: [Runway] = []
}

struct Runway: SmartCodableX, Equatable, Sendable {
    var direction: String = ""
    var distance: Int = 0
    var surface: String = ""
}
