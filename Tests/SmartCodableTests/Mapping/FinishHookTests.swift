import Foundation
import SmartCodable
import Testing

struct FinishHookTests {
    struct Leaf: SmartCodableX {
        var calls = 0
        mutating func didFinishMapping() { calls += 1 }
    }

    struct Tree: SmartCodableX {
        var one = Leaf()
        var optional: Leaf?
        var list: [Leaf] = []
        var gaps: [Leaf?] = []
        var named: [String: Leaf] = [:]
        var absent = Leaf()
        var made = Leaf()
        var delegated = Leaf()
        @SmartFlat var flat = Leaf()
        @SmartAny var any = Leaf()
        @SmartPublished var published = Leaf()
        @SmartCompact.Array var compact: [Leaf] = []
        @SmartIgnored var seenByParent: [Int?] = []

        mutating func didFinishMapping() {
            let leaves: [Leaf?] = [
                one, optional, list.first, gaps.first ?? nil, named["k"], absent, made, delegated, flat, any,
                published, compact.first,
            ]
            seenByParent += leaves.map { $0?.calls }
        }

        static func mappingForValue() -> [SmartValueTransformer]? {
            [
                CodingKeys.made <--- FastTransformer<Leaf, Any> { _ in Leaf() },
                CodingKeys.delegated <--- FastTransformer<Leaf, [String: Any]> { Leaf.deserialize(from: $0) },
            ]
        }
    }

    static let json = """
        {"one":{},"optional":{},"list":[{}],"gaps":[{}],"named":{"k":{}},"made":1,"delegated":{},
        "any":{},"published":{},"compact":[{}]}
        """

    @Test func runsOncePerModelAndChildrenFirst() {
        #expect(Tree.deserialize(from: Self.json)?.seenByParent == Array(repeating: 1, count: 12))
        #expect([Leaf].deserialize(from: "[{},{}]")?.map(\.calls) == [1, 1])
    }

    @Test func smartDecodeLeavesOutTheRoot() throws {
        let tree = try SmartJSONDecoder().smartDecode(Tree.self, from: Self.json)
        #expect(tree.seenByParent.isEmpty)
        #expect(tree.one.calls == 1)
        #expect(try SmartJSONDecoder().smartDecode([Leaf].self, from: "[{}]").map(\.calls) == [1])
    }

    @Test func aDecoderKeptFromSmartDecodeStillRunsHooks() throws {
        struct Later: Decodable {
            let decoder: any Decoder
            init(from decoder: any Decoder) { self.decoder = decoder }
        }
        struct Marked: SmartDecodable {
            var isFinished = false
            mutating func didFinishMapping() { isFinished = true }
        }
        let later = try SmartJSONDecoder().smartDecode(Later.self, from: "{}")
        #expect(try later.decoder.singleValueContainer().decode(Marked.self).isFinished)
    }
}
