import Foundation

extension JSONDecoder {
    /// How the keys of an object are matched with properties. The keys of dictionaries are never changed.
    public enum SmartKeyDecodingStrategy: Sendable {
        /// As they are.
        case useDefaultKeys
        /// `home_page_url` fills `homePageUrl` or, failing that, a name such as `homePageURL`.
        case fromSnakeCase
        /// `Name` fills `name`.
        case firstLetterLower
        /// `name` fills `Name`.
        case firstLetterUpper
        /// Letter case, `_`, `-` and blanks are ignored, so `icon_url` fills `iconURL`. An exact key wins.
        case flexible

        /// `home-page-url` fills `homePageUrl` or, failing that, a name such as `homePageURL`.
        case fromKebabCase

        /// Another name for ``fromKebabCase``, for a model whose keys are also written in that style.
        public static var kebabCase: SmartKeyDecodingStrategy { .fromKebabCase }
        /// Another name for ``fromSnakeCase``, for a model whose keys are also written in that style.
        public static var snakeCase: SmartKeyDecodingStrategy { .fromSnakeCase }
    }

    /// How data is read.
    public enum SmartDataDecodingStrategy: Sendable {
        /// From a string in Base64.
        case base64
    }
}

extension JSONEncoder {
    /// How the names of properties become keys. The keys of dictionaries are never changed.
    public enum SmartKeyEncodingStrategy: Sendable {
        /// As they are.
        case useDefaultKeys
        /// `homePageURL` is written as `home_page_url`.
        case toSnakeCase
        /// `Name` is written as `name`.
        case firstLetterLower
        /// `name` is written as `Name`.
        case firstLetterUpper
    }

    /// How data is written.
    public enum SmartDataEncodingStrategy: Sendable {
        /// As a string in Base64.
        case base64
    }
}
