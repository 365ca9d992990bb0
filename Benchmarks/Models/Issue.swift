import Foundation

/// Like an issue of a tracker: an enum, two dates and optionals. The link may be left out.
struct Issue: Model {
    enum State: String, Codable, CaseIterable { case open, closed, draft }

    let id: Int
    let title: String
    let state: State
    let link: URL?
    let createdAt: Date
    let closedAt: Date?
    let assignee: String?
    let comments: Int
    let isLocked: Bool
}
