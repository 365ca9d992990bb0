extension Case {
    package static let all: [Case] = reading + updating

    private static let reading: [Case] = [
        Case("count", "3", Result()),
        Case("count", #""12""#, Result("count wrongType: converted") { $0.count = 12 }),
        Case("count", "12.0", Result { $0.count = 12 }),
        Case("count", nil, Result("count missing: kept the initial value") { $0.count = 1 }),
        Case("count", "null", Result("count null: kept the initial value") { $0.count = 1 }),
        Case("count", #""many""#, Result("count wrongType: kept the initial value") { $0.count = 1 }),
        Case("count", "[1]", Result("count wrongType: kept the initial value") { $0.count = 1 }),
        Case(
            "count", "7.6", Result("count wrongType: kept the initial value") { $0.count = 1 },
            kakaJSON: Result("count wrongType: converted") { $0.count = 7 }),
        Case("count", "1e99", Result("count outOfRange: kept the initial value") { $0.count = 1 }),
        Case("name", "6.10", Result("name wrongType: converted") { $0.name = "6.10" }),
        Case("name", "null", Result("name null: kept the initial value") { $0.name = "none" }),
        Case("flag", #""no""#, Result("flag wrongType: converted") { $0.flag = false }),
        Case("flag", "0", Result("flag wrongType: converted") { $0.flag = false }),
        Case("ratio", #""2.5""#, Result("ratio wrongType: converted") { $0.ratio = 2.5 }),
        Case("note", nil, Result("note missing: kept the initial value") { $0.note = nil }),
        Case(
            "note", "null", Result("note null: kept the initial value") { $0.note = nil },
            kakaJSON: Result { $0.note = nil }),
        Case("limit", nil, Result("limit missing: kept the initial value") { $0.limit = 7 }),
        Case(
            "limit", "null", Result { $0.limit = nil },
            smartCodable: Result("limit null: kept the initial value") { $0.limit = 7 }),
        Case("limit", #""x""#, Result("limit wrongType: kept the initial value") { $0.limit = 7 }),
        Case(
            "tags", #"["a",null,"b"]"#, Result("tags[1] null: dropped"),
            kakaJSON: Result("tags wrongType: kept the initial value") { $0.tags = [] }),
        Case(
            "tags", #""[\"c\"]""#, Result("tags wrongType: converted") { $0.tags = ["c"] },
            kakaJSON: Result("tags wrongType: kept the initial value") { $0.tags = [] }),
        Case("tags", "5", Result("tags wrongType: kept the initial value") { $0.tags = [] }),
        Case(
            "scores", #"{"x":"1","y":[]}"#, Result("scores.x wrongType: converted", "scores.y wrongType: dropped"),
            kakaJSON: Result("scores wrongType: kept the initial value") { $0.scores = [:] }),
        Case("tone", #""shrill""#, Result("tone unknownCase: kept the initial value") { $0.tone = .low }),
        Case(
            "tone", #""HIGH""#, Result("tone unknownCase: converted"),
            kakaJSON: Result("tone unknownCase: kept the initial value") { $0.tone = .low }),
        Case("part", #"{"size":"8"}"#, Result("part.size wrongType: converted") { $0.part = 8 }),
        Case(
            "part", "{}",
            Result("part.size missing: failed the model", "part invalid: kept the initial value") { $0.part = nil },
            smartCodable: Result("part.size missing: failed the model", "part invalid: used nil") { $0.part = nil },
            kakaJSON: Result("part.size missing: kept the initial value") { $0.part = 0 }),
        Case("part", "7", Result("part wrongType: kept the initial value") { $0.part = nil }),
        Case("parts", #"[{"size":5},7,{"size":6}]"#, Result("parts[1] wrongType: dropped")),
        Case("other", "1", Result()),
    ]

    private static let updating: [Case] = [
        Case(updating: true, "count", #""12""#, Result("count wrongType: converted") { $0.count = 12 }),
        Case(updating: true, "count", nil, Result()),
        Case(updating: true, "count", #""many""#, Result("count wrongType: kept the current value")),
        Case(
            updating: true, "count", "null", Result("count null: kept the initial value") { $0.count = 1 },
            kakaJSON: Result("count null: kept the initial value")),
        Case(
            updating: true, "note", "null", Result("note null: kept the initial value") { $0.note = nil },
            kakaJSON: Result { $0.note = nil }),
        Case(
            updating: true, "limit", "null", Result { $0.limit = nil },
            smartCodable: Result("limit null: kept the initial value") { $0.limit = 7 }),
        Case(updating: true, "tags", #"["c"]"#, Result { $0.tags = ["c"] }),
        Case(updating: true, "tags", "5", Result("tags wrongType: kept the current value")),
        Case(updating: true, "scores", #"{"y":2}"#, Result { $0.scores["y"] = 2 }),
        Case(updating: true, "scores", #"{"x":null}"#, Result("scores.x null: dropped") { $0.scores = [:] }),
        Case(updating: true, "tone", #""shrill""#, Result("tone unknownCase: kept the current value")),
        Case(updating: true, "part", "{}", Result()),
        Case(updating: true, "part", #"{"size":8}"#, Result { $0.part = 8 }),
        Case(updating: true, "part", #"{"size":[]}"#, Result("part.size wrongType: kept the current value")),
        Case(updating: true, "parts", #"[{"size":1}]"#, Result { $0.parts = [1] }),
    ]
}
