import Foundation
import SmartCodable
import Testing

struct ContainerContractTests: DecodingSuite {
    enum Key: String, CodingKey { case a, b, c, list, map, base }

    /// Knows where it was decoded.
    struct Spot: Codable, Equatable {
        var path = ""
        init() {}
        init(from decoder: any Decoder) { path = text(of: decoder.codingPath) }
    }

    /// Walks through every kind of container and writes down what it sees.
    struct Tour: Decodable, Equatable {
        var seen: [String] = []

        init(from decoder: any Decoder) throws {
            let root = try decoder.container(keyedBy: Key.self)
            seen.append("\(root.allKeys.map(\.rawValue).sorted()) \(root.contains(.a)) \(root.contains(.c))")
            seen.append("\(try root.decodeNil(forKey: .a)) \(try root.decodeNil(forKey: .b))")
            var list = try root.nestedUnkeyedContainer(forKey: .list)
            seen.append("\(text(of: list.codingPath)) \(list.count ?? -1) \(try list.decodeNil())")
            seen.append("\(try list.decode(Int.self)) \(try list.decodeNil()) \(list.currentIndex)")
            let object = try list.nestedContainer(keyedBy: Key.self)
            var inner = try list.nestedUnkeyedContainer()
            let parent = try list.superDecoder()
            seen += [object.codingPath, inner.codingPath, parent.codingPath].map(text(of:))
            seen += [try object.decode(Spot.self, forKey: .c).path, try inner.decode(Spot.self).path]
            seen.append("\(list.isAtEnd) \(try list.decodeIfPresent(Int.self) == nil)")
            seen += try root.decode([String: [Spot]].self, forKey: .map).values.joined().map(\.path)
            for other in [try root.superDecoder(), try root.superDecoder(forKey: .base)] {
                let single = try other.singleValueContainer()
                seen.append("\(text(of: single.codingPath)) \(try single.decode(Int.self))")
            }
            seen.append("\(try root.superDecoder(forKey: .c).singleValueContainer().decodeNil())")
        }
    }

    @Test func everyContainerKnowsItsPlace() throws {
        let json = #"[{"a":null,"b":1,"list":[7,null,{"c":0},[0],0],"map":{"k":[0]},"super":8,"base":9,"z":0}]"#
        let expected = [
            #"["a", "b", "base", "list", "map"] true false"#, "true false", "/0/list 5 false", "7 true 2", "/0/list/2",
            "/0/list/3", "/0/list/4", "/0/list/2/c", "/0/list/3/0", "true true", "/0/map/k/0", "/0/super 8",
            "/0/base 9",
            "true",
        ]
        #expect(try decode([Tour].self, json).first?.seen == expected)
    }

    @Test func codingPathsUseTheModelsKeysAndDiagnosticsTheDocuments() throws {
        struct Inner: SmartCodableX, Equatable { var someSpot = Spot(), someCount = 0 }
        struct Outer: SmartCodableX, Equatable { @SmartKey("meta.all") var inners: [Inner] = [] }
        let json = #"{"meta":{"all":[1,{"some_spot":0,"some_count":"1"}]}}"#
        #expect(
            try decode(Outer.self, json, [.key(.fromSnakeCase)]).inners.first?.someSpot.path == "/inners/1/someSpot")
        let paths = try report(Outer.self, json, [.key(.fromSnakeCase)]).diagnostics.map(\.path.description)
        #expect(paths == ["meta.all[0]", "meta.all[1].some_count"])
    }

    @Test func codingPathsGoOnInsideAString() throws {
        #expect(try decode([String: [Spot]].self, #"{"k":"[0,0]"}"#)["k"]?.map(\.path) == ["/k/0", "/k/1"])
    }

    @Test func aHandWrittenModelSeesTolerantContainers() throws {
        struct Model: SmartDecodable, Equatable {
            var a = 1, b = 2, c = 3, thrown = 0
            init() {}
            init(from decoder: any Decoder) throws {
                let root = try decoder.container(keyedBy: Key.self)
                a = try root.decode(Int.self, forKey: .a)
                b = try root.decode(Int.self, forKey: .b)
                c = try root.nestedContainer(keyedBy: Key.self, forKey: .map).decode(Int.self, forKey: .base)
                if (try? root.decodeNil(forKey: .c)) == nil { thrown += 1 }
                if (try? root.nestedUnkeyedContainer(forKey: .list)) == nil { thrown += 1 }
                if (try? root.nestedContainer(keyedBy: Key.self, forKey: .list)) == nil { thrown += 1 }
            }
        }
        let model = try decode(Model.self, #"{"a":"5","map":{"base":"6"}}"#)
        #expect(model.a == 5 && model.b == 2)
        #expect(model.c == 6 && model.thrown == 3)
    }

    @Test func anUnkeyedContainerMovesOneElementACall() throws {
        struct Row: SmartDecodable, Equatable {
            var cells: [String?] = []
            init() {}
            init(from decoder: any Decoder) throws {
                var list = try decoder.unkeyedContainer()
                while !list.isAtEnd { cells.append(try list.decodeIfPresent(String.self)) }
            }
        }
        #expect(try decode(Row.self, #"["a",null,1,[2,3],"b"]"#).cells == ["a", nil, "1", nil, "b"])
    }

    @Test func anUnkeyedContainerNeverInventsAnElement() throws {
        struct Pair: Decodable, Equatable {
            var values: [Int]
            init(from decoder: any Decoder) throws {
                var list = try decoder.unkeyedContainer()
                values = [try list.decode(Int.self), try list.decode(Int.self)]
            }
        }
        #expect(try decode(Pair.self, #"[1,"2"]"#).values == [1, 2])
        #expect(failure(Pair.self, #"[1,"x"]"#) == "typeMismatch /1")
        #expect(failure(Pair.self, "[1]") == "valueNotFound /1")
        #expect(try decode(Pair.self, #"[1,"x"]"#, [.badElements(.useDefault)]).values == [1, 0])
    }

    class Craft: SmartCodableX {
        var id = 4
        required init() {}
    }

    final class Boat: Craft {
        var hulls = 1
        required init() { super.init() }
        required init(from decoder: any Decoder) throws {
            enum Keys: CodingKey { case hulls }
            let container = try decoder.container(keyedBy: Keys.self)
            hulls = try container.decode(Int.self, forKey: .hulls)
            try super.init(from: container.superDecoder())
        }
    }

    @Test(arguments: [(#"{"hulls":"2","super":{"id":"6"}}"#, [6, 2]), (#"{"super":{}}"#, [4, 1]), ("{}", [4, 1])])
    func aSuperclassKeepsItsInitialValues(json: String, expected: [Int]) throws {
        let boat = try #require(Boat.deserialize(from: json))
        #expect([boat.id, boat.hulls] == expected)
    }

    struct Deferred: Decodable {
        let decoder: any Decoder
        init(from decoder: any Decoder) { self.decoder = decoder }
    }

    @Test func aDecoderThatIsKeptOutlivesTheCallAndItsInput() throws {
        struct Payload: SmartCodableX, Equatable { var text = "", count = 3, tags = ["none"] }
        let long = String(repeating: "x", count: 100)
        let json = #"{"direct":{"text":"\#(long)","tags":"[1]"},"inside":"[{\"count\":\"5\"}]"}"#
        struct Envelope: Decodable { var direct: Deferred, inside: [Deferred] }
        var bytes = Array(json.utf8)
        let envelope = try bytes.withUnsafeMutableBytes { buffer in
            defer { for position in buffer.indices { buffer[position] = 0x20 } }
            let data = Data(bytesNoCopy: try #require(buffer.baseAddress), count: buffer.count, deallocator: .none)
            return try SmartJSONDecoder().decode(Envelope.self, from: data)
        }
        for _ in 0..<2 {
            let direct = try envelope.direct.decoder.singleValueContainer().decode(Payload.self)
            #expect(direct == Payload(text: long, tags: ["1"]))
            #expect(try envelope.inside[0].decoder.singleValueContainer().decode(Payload.self) == Payload(count: 5))
        }
        #expect(Self.text(of: envelope.inside[0].decoder.codingPath) == "/inside/0")
    }

    @Test func aKeptContainerDoesNotShareInitialValues() throws {
        struct Lazy: SmartDecodable {
            enum Keys: CodingKey { case id }
            var id = UUID()
            var container: KeyedDecodingContainer<Keys>?
            init() {}
            init(from decoder: any Decoder) throws { container = try decoder.container(keyedBy: Keys.self) }
        }
        let models = try #require([Lazy].deserialize(from: "[{},{}]"))
        let ids = try models.map { try $0.container?.decode(UUID.self, forKey: .id) }
        #expect(ids.count == 2 && ids[0] != ids[1])
    }
}
