import Foundation

/// A generic type of the standard library, which alone can name its parameters.
private protocol CodecMaking {
    static func makeCodec(in workspace: Workspace) -> Codec
}

extension Optional: CodecMaking {
    fileprivate static func makeCodec(in workspace: Workspace) -> Codec {
        OptionalCodec(workspace.codec(for: Wrapped.self))
    }
}

extension Array: CodecMaking {
    fileprivate static func makeCodec(in workspace: Workspace) -> Codec {
        ArrayCodec(workspace.codec(for: Element.self))
    }
}

extension Set: CodecMaking {
    fileprivate static func makeCodec(in workspace: Workspace) -> Codec {
        ListCodec<Element, Set>(workspace.codec(for: [Element].self)) { Set($0) }
    }
}

extension Dictionary: CodecMaking {
    fileprivate static func makeCodec(in workspace: Workspace) -> Codec {
        DictionaryCodec<Key, Value, Dictionary>(workspace.codec(for: Value.self)) { $0 }
    }
}

extension Codec {
    /// A `TypedCodec` of `type`. A model's codec looks at its fields only when it is used, so this ends for any type.
    static func make(for type: Any.Type, in workspace: Workspace) -> Codec {
        func enumeration<Value: ConvertibleEnum>(_ type: Value.Type) -> Codec { EnumCodec<Value>() }
        func model<Value: Convertible>(_ type: Value.Type) -> Codec { ModelCodec<Value>() }
        func smartModel<Value: SmartMappable>(_ type: Value.Type) -> Codec { SmartModelCodec<Value>() }
        func opaque<Value>(_ type: Value.Type) -> Codec {
            let codec: Codec = TypedCodec<Value>()
            if type == Any.self || type == AnyObject.self { codec.holding = .either }
            return codec
        }
        if let known = scalar(for: type) ?? container(for: type, in: workspace) { return known }
        if let type = type as? any CodecMaking.Type { return type.makeCodec(in: workspace) }
        if let type = type as? any ConvertibleEnum.Type { return enumeration(type) }
        if let type = type as? any Convertible.Type { return model(type) }
        if let type = type as? any SmartMappable.Type { return smartModel(type) }
        return _openExistential(type, do: opaque)
    }

    private static func scalar(for type: Any.Type) -> Codec? {
        func number<Value: SmartPatchable>(_ type: Value.Type) -> Codec { ScalarCodec<Value, Value>(.number) { $0 } }
        if type == String.self { return ScalarCodec<String, String>(.text) { $0 } }
        if type == Bool.self { return ScalarCodec<Bool, Bool>(.bool) { $0 } }
        if type == Date.self { return ScalarCodec<Date, Date>(.date) { $0 } }
        if type == URL.self { return ScalarCodec<URL, URL>(.url) { $0 } }
        if type == Data.self { return ScalarCodec<Data, Data>(.data) { $0 } }
        if type == NSString.self { return ScalarCodec<String, NSString>(.text) { NSString(string: $0) } }
        if type == NSMutableString.self {
            return ScalarCodec<String, NSMutableString>(.text) { NSMutableString(string: $0) }
        }
        if type == NSNumber.self { return ScalarCodec<NumberObject, NSNumber>(.number) { $0.object } }
        if type == NSDecimalNumber.self {
            return ScalarCodec<Decimal, NSDecimalNumber>(.number) { NSDecimalNumber(decimal: $0) }
        }
        if type == NSDate.self { return ScalarCodec<Date, NSDate>(.date) { $0 as NSDate } }
        if type == NSURL.self { return ScalarCodec<URL, NSURL>(.url) { $0 as NSURL } }
        if type == NSData.self { return ScalarCodec<Data, NSData>(.data) { NSData(data: $0) } }
        if type == NSMutableData.self { return ScalarCodec<Data, NSMutableData>(.data) { NSMutableData(data: $0) } }
        guard type is any Numeric.Type, let patchable = type as? any SmartPatchable.Type else { return nil }
        return number(patchable)
    }

    private static func container(for type: Any.Type, in workspace: Workspace) -> Codec? {
        func list<List>(_ make: @escaping ([Any]) -> List) -> Codec {
            ListCodec(workspace.codec(for: [Any].self), make)
        }
        func table<Table>(_ make: @escaping ([String: Any]) -> Table) -> Codec {
            DictionaryCodec(workspace.codec(for: Any.self), make)
        }
        if type == NSArray.self { return list { NSArray(array: $0) } }
        if type == NSMutableArray.self { return list { NSMutableArray(array: $0) } }
        if type == NSSet.self { return list { NSSet(array: $0) } }
        if type == NSMutableSet.self { return list { NSMutableSet(array: $0) } }
        if type == NSDictionary.self { return table { NSDictionary(dictionary: $0) } }
        if type == NSMutableDictionary.self { return table { NSMutableDictionary(dictionary: $0) } }
        return nil
    }
}
