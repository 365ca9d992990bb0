import Foundation
import SmartMacros

@SmartModel private struct Query {
    var tags: [String] = []
    var page: Int?
    var filter: [String: [Int]] = [:]
}

/// Forms: any bytes give a tree of text or a `DecodingError`, and that tree is read back from what is written for it.
package enum FormsTarget: FuzzTarget {
    package static func check(_ input: UnsafeBufferPointer<UInt8>) throws {
        let tree: SmartValue
        do { tree = try SmartFormDecoder().decode(SmartValue.self, from: Data(input)) } catch is DecodingError {
            return
        }
        _ = try SmartFormDecoder().decode(Query.self, from: Data(input))
        let written: String
        do { written = try SmartFormEncoder().encode(tree) } catch is EncodingError { return }
        try require(written.isOneSafeLine, "a form broke its line")
        try require(try SmartFormDecoder().decode(SmartValue.self, from: written) == tree, "\(written) reads otherwise")
    }

    package static var seeds: [String] {
        [
            "?tags=a+b&tags=%C3%A9&page=2", "filter[a][]=1&filter[a][]=x&filter[b%5Dc][7]=",
            "a%5B0%5D%5Bb%5D=1&c[=]&&=&%",
        ]
    }
}
