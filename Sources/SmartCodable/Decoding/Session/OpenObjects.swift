/// The key type of the object that each open `init(from:)` reads, so that a coding path can hold the model's own keys.
struct OpenObjects: ~Copyable {
    struct Record: BitwiseCopyable {
        var call: Int = 0
        var object: Int = 0
        var keys: (any CodingKey.Type)?
    }

    /// By depth.
    private var records: RawBuffer<Record> = RawBuffer()

    @inline(__always)
    mutating func note(_ keys: any CodingKey.Type, object: Int, in session: DecodingSession) {
        while records.count <= session.depth { records.append(Record()) }
        records[unchecked: session.depth] = Record(call: session.serial, object: object, keys: keys)
    }

    func keyTypes(in session: DecodingSession) -> [Record] {
        records.contents.prefix(session.depth + 1).filter { $0.call == session.serial }
    }
}
