extension Generator {
    func timeline() -> Timeline {
        let newest: Int = longID()
        let search: SearchMetadata = SearchMetadata(
            completed_in: 0.125, max_id: newest, max_id_str: String(newest), next_results: url(parts: 4),
            query: word(), refresh_url: url(parts: 4), count: 100, since_id: 0, since_id_str: "0")
        return Timeline(statuses: several(100...100, status), search_metadata: search)
    }

    private func status() -> Status {
        let own: OriginalStatus = originalStatus()
        return Status(
            metadata: own.metadata, created_at: own.created_at, id: own.id, id_str: own.id_str, text: own.text,
            source: own.source, in_reply_to_status_id: own.in_reply_to_status_id,
            in_reply_to_status_id_str: own.in_reply_to_status_id_str, user: own.user,
            retweeted_status: chance(70) ? originalStatus() : nil, retweet_count: own.retweet_count,
            entities: own.entities, possibly_sensitive: own.possibly_sensitive, lang: own.lang)
    }

    private func originalStatus() -> OriginalStatus {
        let id: Int = longID()
        let parent: Int? = chance(5) ? longID() : nil
        return OriginalStatus(
            metadata: StatusMetadata(result_type: "recent", iso_language_code: "ja"), created_at: dateText(), id: id,
            id_str: String(id), text: several(1...3) { words(4...10, in: .kana) }.joined(separator: "\n"),
            source: "<a href=\"\(url(parts: 1))\">\(words(2...3))</a>", in_reply_to_status_id: parent,
            in_reply_to_status_id_str: parent.map { String($0) }, user: account(), retweet_count: int(0...3000),
            favorite_count: int(0...50), entities: entities(), possibly_sensitive: chance(15) ? false : nil, lang: "ja")
    }

    private func account() -> Account {
        let id: Int = int(10_000_000...2_000_000_000)
        let home: Link? = chance(10) ? link() : nil
        let hasZone: Bool = chance(20)
        return Account(
            id: id, id_str: String(id), name: word(in: .kana), screen_name: word(6...14),
            location: words(0...1, in: .kana), description: words(4...20, in: .kana), url: home?.url,
            entities: AccountEntities(url: home.map { Links(urls: [$0]) }), followers_count: int(0...5000),
            friends_count: int(0...2000), listed_count: int(0...20), created_at: dateText(),
            favourites_count: int(0...900), utc_offset: hasZone ? 3600 : nil, time_zone: hasZone ? word() : nil,
            geo_enabled: chance(10), statuses_count: int(1...90_000), lang: "ja", profile_background_color: digits(6),
            profile_background_image_url: url(parts: 3), profile_background_image_url_https: url(parts: 3),
            profile_image_url: url(parts: 5), profile_image_url_https: url(parts: 5),
            profile_banner_url: chance(90) ? url(parts: 4) : nil, profile_link_color: digits(6),
            profile_sidebar_border_color: digits(6), profile_sidebar_fill_color: digits(6),
            profile_text_color: digits(6), profile_use_background_image: chance(90), default_profile: chance(80))
    }

    private func entities() -> Entities {
        let id: Int = int(10_000_000...2_000_000_000)
        let mention: Mention = Mention(
            screen_name: word(), name: word(in: .kana), id: id, id_str: String(id), indices: span())
        return Entities(
            hashtags: chance(6) ? [Hashtag(text: word(in: .kana), indices: span())] : [],
            urls: chance(10) ? [link()] : [], user_mentions: chance(50) ? [mention] : [],
            media: chance(6) ? [media()] : nil)
    }

    private func media() -> Media {
        func size() -> MediaSize { MediaSize(w: int(100...1200), h: int(100...1200), resize: "fit") }
        let id: Int = longID()
        return Media(
            id: id, id_str: String(id), indices: span(), media_url: url(parts: 2), media_url_https: url(parts: 2),
            url: url(parts: 1), display_url: word(), expanded_url: url(parts: 4), type: "photo",
            sizes: MediaSizes(medium: size(), small: size(), thumb: size(), large: size()))
    }

    private func link() -> Link {
        Link(url: url(parts: 1), expanded_url: url(parts: 3), display_url: word(), indices: span())
    }

    private func span() -> [Int] { [int(0...60), int(61...140)] }

    private func longID() -> Int { int(Int.max / 20...Int.max / 10) }
}
