import SmartCodable

// Properties are spelled as the keys are, so that no entrant needs a mapping.

// swift-format-ignore: AlwaysUseLowerCamelCase
/// What the text of a status refers to.
struct Entities: SmartCodableX, Equatable, Sendable {
    var hashtags: [Hashtag] = []
    var symbols: [Hashtag] = []
    var urls: [Link] = []
    var user_mentions: [Mention] = []
    var media: [Media]?
}

struct Hashtag: SmartCodableX, Equatable, Sendable {
    var text: String = ""
    var indices: [Int] = []
}

// swift-format-ignore: AlwaysUseLowerCamelCase
struct Link: SmartCodableX, Equatable, Sendable {
    var url: String = ""
    var expanded_url: String = ""
    var display_url: String = ""
    var indices: [Int] = []
}

// swift-format-ignore: AlwaysUseLowerCamelCase
struct Mention: SmartCodableX, Equatable, Sendable {
    var screen_name: String = ""
    var name: String = ""
    var id: Int = 0
    var id_str: String = ""
    var indices: [Int] = []
}

// swift-format-ignore: AlwaysUseLowerCamelCase
struct Media: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var id_str: String = ""
    var indices: [Int] = []
    var media_url: String = ""
    var media_url_https: String = ""
    var url: String = ""
    var display_url: String = ""
    var expanded_url: String = ""
    var type: String = ""
    var sizes: MediaSizes = MediaSizes()
    var source_status_id: Int?
    var source_status_id_str: String?
}

struct MediaSizes: SmartCodableX, Equatable, Sendable {
    var medium: MediaSize = MediaSize()
    var small: MediaSize = MediaSize()
    var thumb: MediaSize = MediaSize()
    var large: MediaSize = MediaSize()
}

struct MediaSize: SmartCodableX, Equatable, Sendable {
    var w: Int = 0
    var h: Int = 0
    var resize: String = ""
}
