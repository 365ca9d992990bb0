import Foundation

/// One document.
struct Input {
    let name: String
    let shape: Shape
    let data: Lazy<Data>
}

/// A damaged `people` document, and the clean one that stands in for it where a decoder is not tolerant.
struct DirtyInput {
    let name: String
    let dirty: Lazy<Data>
    let clean: Lazy<Data>

    /// What a tolerant decoder must make of it.
    func repaired() throws -> People { try JSONDecoder().decode(LoosePeople.self, from: dirty.value).repaired }
}

/// The documents of a run. A generated one is named for its shape, and a real one for its file.
struct Inputs {
    private(set) var main: [Input] = Shape.main.map(Inputs.generated)
    private(set) var dirty: [DirtyInput] = []
    let special: [Input] = Shape.special.map(Inputs.generated)
    let kinds: [Input] = Shape.kinds.map(Inputs.generated)

    init(corpus: String?) throws {
        let damaged: Lazy<Data> = Lazy { try Shape.people.text(of: Generator().damage(Generator().people(1000))) }
        dirty = [DirtyInput(name: "people-dirty", dirty: damaged, clean: Inputs.generated(.people).data)]
        guard let corpus else { return }
        func file(_ name: String) throws -> Lazy<Data> {
            let url: URL = URL(fileURLWithPath: corpus).appendingPathComponent(name)
            do {
                let data: Data = try Data(contentsOf: url)
                return Lazy { data }
            } catch {
                throw BenchmarkError("cannot read \(url.path): \(error.localizedDescription)")
            }
        }
        main += try Shape.main.map {
            Input(name: "\($0.rawValue).json", shape: $0, data: try file("\($0.rawValue).json"))
        }
        let name: String = "people-dirty.json"
        dirty.append(DirtyInput(name: name, dirty: try file(name), clean: try file("people.json")))
    }

    func main(_ shapes: Shape...) -> [Input] { main.filter { shapes.contains($0.shape) } }

    private static func generated(_ shape: Shape) -> Input {
        Input(name: shape.rawValue, shape: shape, data: Lazy { try shape.generate() })
    }
}
