import SmartCodable

// Properties are spelled as the keys are, so that no entrant needs a mapping.

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The author of a status.
struct Account: SmartCodableX, Equatable, Sendable {
    var id: Int = 0
    var id_str: String = ""
    var name: String = ""
    var screen_name: String = ""
    var location: String = ""
    var description: String = ""
    var url: String?
    var entities: AccountEntities = AccountEntities()
    var protected: Bool = false
    var followers_count: Int = 0
    var friends_count: Int = 0
    var listed_count: Int = 0
    var created_at: String = ""
    var favourites_count: Int = 0
    var utc_offset: Int?
    var time_zone: String?
    var geo_enabled: Bool = false
    var verified: Bool = false
    var statuses_count: Int = 0
    var lang: String = ""
    var contributors_enabled: Bool = false
    var is_translator: Bool = false
    var is_translation_enabled: Bool = false
    var profile_background_color: String = ""
    var profile_background_image_url: String = ""
    var profile_background_image_url_https: String = ""
    var profile_background_tile: Bool = false
    var profile_image_url: String = ""
    var profile_image_url_https: String = ""
    var profile_banner_url: String?
    var profile_link_color: String = ""
    var profile_sidebar_border_color: String = ""
    var profile_sidebar_fill_color: String = ""
    var profile_text_color: String = ""
    var profile_use_background_image: Bool = false
    var default_profile: Bool = false
    var default_profile_image: Bool = false
    var following: Bool = false
    var follow_request_sent: Bool = false
    var notifications: Bool = false
}

struct AccountEntities: SmartCodableX, Equatable, Sendable {
    var url: Links?
    var description: Links = Links()
}

struct Links: SmartCodableX, Equatable, Sendable {
    var urls: [Link] = []
}
