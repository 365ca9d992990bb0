import Foundation
import SmartCompat
import Testing

struct KakaCollectionTests {
    let awl = Tool(name: "awl")
    let saw = Tool(name: "saw")

    @Test func modelElementsAreDroppedOneByOne() throws {
        let json = #"[{"name":"awl"},null,5,"x","{\"name\":\"saw\"}"]"#
        try check(json, [awl, saw])
        try check(json, Set([awl, saw]))
        try check(json, [awl, saw] as [Tool??])
        try check(#"["fine",null,"medium"]"#, [Grade.fine])
        check(native: [Data(#"{"name":"awl"}"#.utf8), saw] as [Any], [awl, saw])
        check(native: NSMutableSet(array: [["name": "awl"]]), Set([awl]))
        check(native: NSArray(array: [["name": "awl"]]), [awl])
        check(native: [["name": "awl"] as [String: Any]?, nil], [awl])
    }

    @Test func otherElementsAreOnlyCast() throws {
        try check("[1,2.0]", [1, 2])
        try check(#"[1,"2"]"#, [Int]?.none)
        try check("[1,null]", [Int]?.none)
        try check("[1.5]", [Int]?.none)
        try check("[1,null]", [1, nil] as [Int?])
        try check("[1,2.5]", [1, 2.5] as [CGFloat])
        try check(#"["a","a"]"#, Set(["a"]))
        try check(#"["a",1]"#, [String]?.none)
        try check("[true,0]", [true, false])
        try check("[[1],[]]", [[1], []])
        try check(#"[[{"name":"awl"}]]"#, [[Tool(name: "awl")]])
        try check("5", [Int]?.none)
        check(native: Set([3]), [3])
        check(native: NSSet(array: [3]), Set([3]))
        check(native: NSMutableArray(array: [3]), [3])
    }

    @Test func foundationCollections() throws {
        let sources: [Any] = [[1, 2], NSArray(array: [1, 2]), NSMutableArray(array: [1, 2])]
        for source in sources {
            check(native: source, NSArray(array: [1, 2]))
            check(native: source, NSMutableArray(array: [1, 2]))
            check(native: source, NSSet(array: [1, 2]))
            check(native: source, NSMutableSet(array: [1, 2]))
        }
        try check(#"[1,"a"]"#, NSMutableArray(array: [1, "a"]))
        try check(#"{"a":1}"#, NSDictionary(dictionary: ["a": 1]))
        check(native: NSDictionary(dictionary: ["a": 1]), NSMutableDictionary(dictionary: ["a": 1]))
        check(native: NSMutableDictionary(dictionary: ["a": 1]), ["a": 1])
    }

    @Test func dictionaries() throws {
        try check(#"{"a":{"name":"awl"},"b":null,"a":{}}"#, ["a": awl])
        try check(#"{"a":{"name":"awl"},"b":5}"#, [String: Tool]?.none)
        try check(#"{"a":"fine","b":"medium","c":null}"#, ["a": Grade.fine])
        try check(#"{"é":[{"name":"awl"},1],"b":null}"#, ["é": [awl]] as [String: [Tool?]?])
        try check(#"{"a":[{}],"b":{}}"#, [String: [Tool]]?.none)
        try check(#"{"a":["fine","medium"]}"#, ["a": [Grade.fine]])
        try check(#"{"a":1}"#, ["a": 1] as [NSString: Int])
        try check(#"{"a":"1"}"#, [String: Int]?.none)
        try check(#"{"a":null}"#, ["a": nil] as [String: Int?])
        check(native: [1: 2], [1: 2])
        let loose = #"{"v":{"n":1,"b":true,"z":null}}"#.kj.model(Cell<[String: Any]>.self)
        #expect(loose?.v?["n"] as? Int == 1 && loose?.v?["z"] is NSNull)
        #expect(loose?.kj.JSONString() == #"{"v":{"b":true,"n":1}}"#)
    }

    @Test func everyReceiverGivesTheModel() {
        let text = #"{"name":"awl"}"#
        let (data, object, erased) = (Data(text.utf8), NSString(string: text), Tool.self as Convertible.Type)
        let keyed: [NSString: Any] = ["name": "awl"]
        let table = NSMutableDictionary(dictionary: ["name": "awl"])
        var found: [Convertible?] = [text.kj.model(Tool.self), text.kj.model(type: erased), object.kj.model(Tool.self)]
        found += [data.kj.model(type: erased), NSData(data: data).kj.model(type: erased), table.kj.model(type: erased)]
        found += [keyed.kj.model(type: erased), ["name": "awl"].kj.model(type: erased)]
        found += [
            model(from: ["name": "awl"], Tool.self), model(from: keyed, type: erased), model(from: table, type: erased),
        ]
        found += [model(from: object, type: erased), model(from: ["name": "awl"], type: erased)]
        #expect(found.allSatisfy { $0 as? Tool == awl })
        #expect(NSDictionary(dictionary: [1: "awl"]).kj.model(Tool.self) == nil)
    }

    @Test func everyReceiverGivesTheModels() {
        let text = #"[{"name":"awl"},1]"#
        let (data, list, erased) = (Data(text.utf8), [["name": "awl"]], Tool.self as Convertible.Type)
        var found: [[Convertible]] = [
            text.kj.modelArray(type: erased), NSString(string: text).kj.modelArray(type: erased),
        ]
        found += [data.kj.modelArray(type: erased), NSData(data: data).kj.modelArray(type: erased)]
        found += [list.kj.modelArray(type: erased), Set(list).kj.modelArray(type: erased)]
        found += [
            NSArray(array: list).kj.modelArray(type: erased), NSMutableSet(array: list).kj.modelArray(type: erased),
        ]
        found += [modelArray(from: list, type: erased), modelArray(from: NSArray(array: list), type: erased)]
        found += [modelArray(from: NSString(string: text), type: erased)]
        #expect(found.allSatisfy { $0 as? [Tool] == [awl] })
        #expect(["fine", "medium"].kj.enumArray(Grade.self) == [.fine])
        #expect(NSSet(array: ["2.5"]).kj.enumArray(type: Load.self) as? [Load] == [.light])
    }

    @Test(arguments: ["", "{", "<html>", "5", #"{"name":"a"} {}"#, #"{"name":NaN}"#, #"{"name":"a"/**/}"#])
    func textThatIsNoObjectGivesNothing(text: String) {
        var tool = awl
        tool.kj_m.convert(from: text)
        #expect(tool == awl && text.kj.model(Tool.self) == nil && text.kj.modelArray(Tool.self).isEmpty)
    }

    @Test func theRootMustBeOfTheRightKind() {
        #expect("[{}]".kj.model(Tool.self) == nil && "{}".kj.modelArray(Tool.self).isEmpty)
        #expect(#"[{"name":"awl",},]"#.kj.modelArray(Tool.self) == [awl])
    }

    @Test func updatesInPlace() {
        var tool = Tool(name: "awl", weight: 2)
        tool.kj_m.convert(from: #"{"name":"saw"}"#)
        #expect(tool == Tool(name: "saw", weight: 2))
        tool.kj_m.convert(from: ["weight": "3"])
        tool.kj_m.convert(from: NSDictionary(dictionary: [1: 2]))
        tool.kj_m.convert(from: NSData(data: Data(#"{"name":"a"}"#.utf8)))
        #expect(tool == Tool(name: "a", weight: 3))
        tool.kj_m.convert(from: NSString(string: #"{"name":"b"}"#))
        tool.kj_m.convert(from: ["weight": 4] as [NSString: Any])
        var other = saw
        tool.kj_m = other.kj_m
        #expect(tool == Tool(name: "b", weight: 4))
    }
}
