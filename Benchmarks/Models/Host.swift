/// Mostly small dictionaries.
struct Host: Model {
    let name: String
    let labels: [String: String]
    let counters: [String: Int]
}
