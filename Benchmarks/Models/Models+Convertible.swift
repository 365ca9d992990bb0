import SmartCompat

// The very types of the other suites, so that Foundation fills the same fields.
extension People: Convertible {}
extension Person: Convertible {}
extension Friend: Convertible {}
extension Timeline: Convertible {}
extension Status: Convertible {}
extension OriginalStatus: Convertible {}
extension StatusMetadata: Convertible {}
extension SearchMetadata: Convertible {}
extension Account: Convertible {}
extension AccountEntities: Convertible {}
extension Links: Convertible {}
extension Entities: Convertible {}
extension Hashtag: Convertible {}
extension Link: Convertible {}
extension Mention: Convertible {}
extension Media: Convertible {}
extension MediaSizes: Convertible {}
extension MediaSize: Convertible {}
