/// How one entrant did in one race.
struct Timing: Encodable {
    let entrant: String
    /// The least time of one call.
    let seconds: Double
    let rounds: Int
    let megabytesPerSecond: Double?
    let nanosecondsPerItem: Double?
    /// The baseline's least time over this one's: above 1 is faster. Nil for the baseline, and for times per item.
    let ratio: Double?
    /// Half the interquartile range over the median, of the rounds' ratios if there is a ratio, else of their times.
    let spread: Double

    init(_ entrant: Entrant, samples: [Double], baseline: [Double]?, itemCount: Int?) {
        let least: Double = samples.min() ?? .nan
        self.entrant = entrant.name
        seconds = least
        rounds = samples.count
        megabytesPerSecond = itemCount == nil ? Double(entrant.bytes) / least / 1e6 : nil
        nanosecondsPerItem = itemCount.map { least / Double($0) * 1e9 }
        ratio = itemCount == nil ? baseline?.min().map { $0 / least } : nil
        spread = Timing.spread(of: ratio == nil ? samples : zip(baseline ?? [], samples).map { $0 / $1 })
    }

    static func spread(of values: [Double]) -> Double {
        let sorted: [Double] = values.sorted()
        let quarter: Int = sorted.count / 4
        return (sorted[sorted.count - 1 - quarter] - sorted[quarter]) / 2 / sorted[sorted.count / 2]
    }
}
