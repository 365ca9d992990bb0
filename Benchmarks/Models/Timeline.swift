import SmartCodable

// Properties are spelled as the keys are, so that no entrant needs a mapping.

// swift-format-ignore: AlwaysUseLowerCamelCase
/// A page of tweets: wide objects, long keys and many nulls.
struct Timeline: SmartCodableX, Equatable, Sendable {
    var statuses: [Status] = []
    var search_metadata: SearchMetadata = SearchMetadata()
}

// swift-format-ignore: AlwaysUseLowerCamelCase
struct Status: SmartCodableX, Equatable, Sendable {
    var metadata: StatusMetadata = StatusMetadata()
    var created_at: String = ""
    var id: Int = 0
    var id_str: String = ""
    var text: String = ""
    var source: String = ""
    var truncated: Bool = false
    var in_reply_to_status_id: Int?
    var in_reply_to_status_id_str: String?
    var in_reply_to_user_id: Int?
    var in_reply_to_user_id_str: String?
    var in_reply_to_screen_name: String?
    var user: Account = Account()
    var geo: String?
    var coordinates: [Double]?
    var place: String?
    var contributors: [Int]?
    var retweeted_status: OriginalStatus?
    var retweet_count: Int = 0
    var favorite_count: Int = 0
    var entities: Entities = Entities()
    var favorited: Bool = false
    var retweeted: Bool = false
    var possibly_sensitive: Bool?
    var lang: String = ""
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The status inside a retweet. It is a type of its own because a struct cannot hold itself.
struct OriginalStatus: SmartCodableX, Equatable, Sendable {
    var metadata: StatusMetadata = StatusMetadata()
    var created_at: String = ""
    var id: Int = 0
    var id_str: String = ""
    var text: String = ""
    var source: String = ""
    var truncated: Bool = false
    var in_reply_to_status_id: Int?
    var in_reply_to_status_id_str: String?
    var in_reply_to_user_id: Int?
    var in_reply_to_user_id_str: String?
    var in_reply_to_screen_name: String?
    var user: Account = Account()
    var geo: String?
    var coordinates: [Double]?
    var place: String?
    var contributors: [Int]?
    var retweet_count: Int = 0
    var favorite_count: Int = 0
    var entities: Entities = Entities()
    var favorited: Bool = false
    var retweeted: Bool = false
    var possibly_sensitive: Bool?
    var lang: String = ""
}

// swift-format-ignore: AlwaysUseLowerCamelCase
struct StatusMetadata: SmartCodableX, Equatable, Sendable {
    var result_type: String = ""
    var iso_language_code: String = ""
}

// swift-format-ignore: AlwaysUseLowerCamelCase
struct SearchMetadata: SmartCodableX, Equatable, Sendable {
    var completed_in: Double = 0
    var max_id: Int = 0
    var max_id_str: String = ""
    var next_results: String = ""
    var query: String = ""
    var refresh_url: String = ""
    var count: Int = 0
    var since_id: Int = 0
    var since_id_str: String = ""
}
