// An app's use of the bridges. It is told which to expect, so that a bridge which was left out is an error.

import SmartCodable

#if USES_UIKit
import UIKit

typealias PlatformColor = UIColor
#else
import AppKit

typealias PlatformColor = NSColor
#endif

struct Theme: SmartCodable, Hashable, Sendable {
    @SmartHexColor var text: PlatformColor?
    @SmartHexColor(encodeHexFormat: .rrggbbaa(.hash)) var tint: PlatformColor? = .red

    static func mappingForValue() -> [SmartValueTransformer]? {
        [CodingKeys.text <--- SmartHexColorTransformer(colorFormat: .rgb(.none))]
    }
}

func accent() -> PlatformColor? { SmartHexColor.toColor(from: "#F80", format: .rgb(.hash)) }

#if USES_Combine
import Combine

final class Player: ObservableObject, SmartCodable {
    @SmartPublished var name: String = ""
    @SmartPublished var score: Int?
}

struct Draft: SmartCodable, Sendable {
    @SmartPublished var text: String = ""
}

func watch(_ player: Player, _ draft: inout Draft) -> [AnyCancellable] {
    let scores: some Publisher<Int?, Never> = player.$score
    defer { (player.name, draft.text) = ("Ada", "Hello") }
    return [
        player.$name.sink { (_: String) in }, scores.sink { _ in }, draft.$text.sink { _ in },
        player.objectWillChange.sink {},
    ]
}
#endif
