import SmartCompat
import SmartMacros

// The same properties, declared in every way that there is.

enum Careful {
    @SmartModel struct Part: Sized { let size: Int }

    @SmartModel struct Struct: Order, HasValues {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    @SmartModel final class Class: Order, HasValues {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    @SmartModel class Base {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
    }

    @SmartModel final class Subclass: Base, Order, HasValues {
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    @SmartModel class RequiringBase {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7

        required init() {}
    }

    @SmartSubclass final class MarkedSubclass: RequiringBase, Order, HasValues {
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    @SmartUnion(tag: "type") enum Labelled: HasValues {
        case order(
            count: Int = 1, name: String = "none", flag: Bool = false, ratio: Double = 0.5, note: String? = nil,
            limit: Int? = 7, tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone: Tone = .low,
            part: Part? = nil, parts: [Part] = [])

        var values: Values {
            switch self {
            case .order(
                let count, let name, let flag, let ratio, let note, let limit, let tags, let grid, let scores, let tone,
                let part, let parts):
                Values(
                    count: count, name: name, flag: flag, ratio: ratio, note: note, limit: limit, tags: tags,
                    grid: grid, scores: scores, tone: tone, part: part?.size, parts: parts.map(\.size))
            }
        }
    }

    @SmartUnion(tag: "type", payload: "data") enum LabelledUnderKey: HasValues {
        case order(
            count: Int = 1, name: String = "none", flag: Bool = false, ratio: Double = 0.5, note: String? = nil,
            limit: Int? = 7, tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone: Tone = .low,
            part: Part? = nil, parts: [Part] = [])

        var values: Values {
            switch self {
            case .order(
                let count, let name, let flag, let ratio, let note, let limit, let tags, let grid, let scores, let tone,
                let part, let parts):
                Values(
                    count: count, name: name, flag: flag, ratio: ratio, note: note, limit: limit, tags: tags,
                    grid: grid, scores: scores, tone: tone, part: part?.size, parts: parts.map(\.size))
            }
        }
    }

    @SmartUnion(tag: "type") private enum Hidden: Codable, HasValues {
        case order(
            count: Int = 1, name: String = "none", flag: Bool = false, ratio: Double = 0.5, note: String? = nil,
            limit: Int? = 7, tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone: Tone = .low,
            part: Part? = nil, parts: [Part] = [])

        var values: Values {
            switch self {
            case .order(
                let count, let name, let flag, let ratio, let note, let limit, let tags, let grid, let scores, let tone,
                let part, let parts):
                Values(
                    count: count, name: name, flag: flag, ratio: ratio, note: note, limit: limit, tags: tags,
                    grid: grid, scores: scores, tone: tone, part: part?.size, parts: parts.map(\.size))
            }
        }
    }

    static var hidden: any HasValues.Type { Hidden.self }

    @SmartUnion(tag: "type") enum OfModel: HasValues {
        case order(Struct)

        var values: Values {
            switch self {
            case .order(let order): order.values
            }
        }
    }
}

enum SmartCodables {
    struct Part: SmartCodableX, Sized { @SmartRequired var size = 0 }

    struct Struct: SmartCodableX, Order, HasValues {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    @SmartModel struct DeclaredStruct: SmartCodableX, Order, HasValues {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    final class Class: SmartCodableX, Order, HasValues {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    @SmartModel final class DeclaredClass: SmartCodableX, Order, HasValues {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    class Base: SmartCodableX {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7

        required init() {}
    }

    @SmartSubclass final class MarkedSubclass: Base, Order, HasValues {
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    @SmartModel final class DeclaredSubclass: Base, Order, HasValues {
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }
}

enum Convertibles {
    struct Part: Convertible, Sized { var size = 0 }

    struct Struct: Convertible, Order {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    final class Class: Convertible, Order {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }

    class Base: Convertible {
        var count = 1, name = "none", flag = false, ratio = 0.5
        var note: String?, limit: Int? = 7

        required init() {}
    }

    final class Subclass: Base, Order {
        var tags: [String] = [], grid: [[Int]] = [], scores: [String: Int] = [:], tone = Tone.low
        var part: Part?, parts: [Part] = []
    }
}
