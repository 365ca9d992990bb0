import Foundation
import SmartMacros

/// A payments API in the manner of Stripe's: ids that may be expanded, counts of seconds, and events with a payload.
enum Shop {
    @SmartUnion(.untagged) enum Expandable<Object: Codable & Equatable>: Equatable {
        case id(String)
        case object(Object)
    }

    @SmartModel struct Account: Equatable {
        let id: String
        let emailAddress: String?
        let created: Date
    }

    struct Period: Codable, Equatable { let firstDay: Date, dayCount: Int }

    struct Rights: SmartOptionSet {
        let rawValue: Int
        static let read = Rights(rawValue: 1), write = Rights(rawValue: 2)
        static var optionNames: KeyValuePairs<String, Rights> { ["read": .read, "write": .write] }
    }

    @SmartModel(keys: .kebabCase, dates: .iso8601) struct Invoice: Equatable {
        let paidAt: Date?
        @SmartField(dateFormat: .day) let due: Date
        @SmartField(asString: true) let id: Int64
        @SmartField(badElements: .failCollection) let lineNames: [String]
        let reminders: [String: [Date]]
    }

    @SmartUnion(.external) enum Discount: Equatable {
        case percent(Double)
        case amount(cents: Int, currency: String)
        case free
    }

    @SmartModel(keys: .snakeCase, dates: .timestamp) struct Charge: Equatable {
        let customer: Expandable<Account>
        let invoice: Expandable<Invoice>?
        let discounts: [Discount]
        let billingPeriod: Period
        let zone: TimeZone
        let locale: Locale
        let retryAfter: Duration
        let rights: Rights
    }

    @SmartUnion(tag: "meta.type", payload: "data.object", keys: .snakeCase) enum Event: Equatable {
        @SmartTag("charge.succeeded", "charge_ok") case charged(Charge)
        @SmartTag("payout.paid") case paid(amountCents: Int)
        case ping
    }

    @SmartUnion(tag: "ok") enum Reply: Equatable {
        @SmartTag(true) case done(events: [Event])
        @SmartTag(false) case failed(error: String)
    }

    static let charge = """
        {"customer":{"id":"cus_1","email_address":"a@example.com","created":1700000000},
         "invoice":{"paid-at":"2024-03-01T10:00:00Z","due":"2024-03-01","id":"9007199254740993","line-names":["tea"],
            "reminders":{"first_one":["2024-02-01T00:00:00Z"]}},
         "discounts":[{"percent":2.5},{"amount":{"cents":5,"currency":"eur"}},"free"],
         "billing_period":{"first_day":1700000000,"day_count":30},
         "zone":"Europe/Paris","locale":"en_GB","retry_after":1.5,"rights":["read","write"]}
        """
    static let bareCharge = """
        {"customer":"cus_1","discounts":[],"billing_period":{"first_day":1700000000,"day_count":1},
         "zone":"Asia/Tokyo","locale":"ja","retry_after":60,"rights":[]}
        """
    static let replies = [
        #"{"ok":false,"error":"No such charge"}"#,
        """
        {"ok":true,"events":[{"meta":{"type":"charge.succeeded"},"data":{"object":\(charge)}},
         {"meta":{"type":"charge.succeeded"},"data":{"object":\(bareCharge)}},
         {"meta":{"type":"payout.paid"},"data":{"object":{"amount_cents":7}}},{"meta":{"type":"ping"}}]}
        """,
    ]
}

/// A language model's API in the manner of OpenAI's: many unions that have no tag.
enum Chat {
    @SmartUnion(tag: "type") enum Part: Equatable {
        case text(text: String)
        @SmartTag("image_url") case image(imageURL: Image)
    }
    @SmartModel struct Image: Equatable { let url: URL }
    @SmartUnion(.untagged) enum Content: Equatable {
        case text(String)
        case parts([Part])
    }
    @SmartUnion(.untagged) enum Prompt: Equatable {
        case one(String)
        case several([String])
        case tokens([Int])
        case batches([[Int]])
    }
    enum Mode: String, Codable, CaseIterable { case auto, required }
    @SmartModel struct Named: Equatable { let name: String }
    @SmartUnion(.untagged) enum ToolChoice: Equatable {
        case mode(Mode)
        case function(function: Named)
        case custom(custom: Named)
    }
    @SmartUnion(.untagged) enum Limit: Equatable {
        case word(String)
        case count(Int)
        case none
    }

    @SmartUnion(tag: "role") enum Message: Equatable {
        @SmartTag("developer", "system") case developer(content: Content)
        case user(content: Content)
        case tool(toolCallID: String, content: Content)
    }

    @SmartModel(keys: .snakeCase) struct Request: Equatable {
        let messages: [Message]
        let prompts: [Prompt]
        let toolChoice: ToolChoice?
        let maxTokens: [Limit]
    }

    static let requests = [
        #"{"messages":[],"prompts":[],"tool_choice":"auto","max_tokens":[]}"#,
        """
        {"messages":[{"role":"developer","content":"Be brief."},{"role":"tool","tool_call_id":"c1","content":"4"},
          {"role":"user","content":[{"type":"text","text":"What?"},{"type":"image_url","image_url":{"url":"https://example.com/a"}}]}],
         "prompts":["a",["a","b"],[1,2],[[1],[2]]],"tool_choice":{"custom":{"name":"f"}},"max_tokens":["inf",5,null]}
        """,
    ]
}
