import Foundation

/// The model in a dictionary.
public func model<M: Convertible>(from json: [String: Any], _ type: M.Type) -> M {
    Payload.native(json).model(type) ?? type.init()
}

/// The same for a type that is known only at run time.
public func model(from json: [String: Any], type: Convertible.Type) -> Convertible {
    func open<M: Convertible>(_ type: M.Type) -> Convertible { model(from: json, type) }
    return open(type)
}

/// The model in a dictionary.
@_disfavoredOverload
public func model<M: Convertible>(from json: [NSString: Any], _ type: M.Type) -> M {
    Payload.native(json).model(type) ?? type.init()
}

/// The same for a type that is known only at run time.
@_disfavoredOverload
public func model(from json: [NSString: Any], type: Convertible.Type) -> Convertible {
    func open<M: Convertible>(_ type: M.Type) -> Convertible { model(from: json, type) }
    return open(type)
}

/// The model in a dictionary; nil if its keys are not strings.
@_disfavoredOverload
public func model<M: Convertible>(from json: NSDictionary, _ type: M.Type) -> M? { Payload.native(json).model(type) }

/// The same for a type that is known only at run time.
@_disfavoredOverload
public func model(from json: NSDictionary, type: Convertible.Type) -> Convertible? {
    func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(from: json, type) }
    return open(type)
}

/// The model in JSON text; nil if the text is not a JSON object.
public func model<M: Convertible>(from jsonString: String, _ type: M.Type) -> M? {
    jsonString.withBytes { Payload.text($0).model(type) }
}

/// The same for a type that is known only at run time.
public func model(from jsonString: String, type: Convertible.Type) -> Convertible? {
    func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(from: jsonString, type) }
    return open(type)
}

/// The model in JSON text; nil if the text is not a JSON object.
@_disfavoredOverload
public func model<M: Convertible>(from jsonString: NSString, _ type: M.Type) -> M? {
    model(from: jsonString.substring(from: 0), type)
}

/// The same for a type that is known only at run time.
@_disfavoredOverload
public func model(from jsonString: NSString, type: Convertible.Type) -> Convertible? {
    func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(from: jsonString, type) }
    return open(type)
}

/// The model in JSON text; nil if the text is not a JSON object.
public func model<M: Convertible>(from jsonData: Data, _ type: M.Type) -> M? {
    Payload.model(type, in: jsonData)
}

/// The same for a type that is known only at run time.
public func model(from jsonData: Data, type: Convertible.Type) -> Convertible? {
    func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(from: jsonData, type) }
    return open(type)
}

/// The model in JSON text; nil if the text is not a JSON object.
public func model<M: Convertible>(from jsonData: NSData, _ type: M.Type) -> M? {
    model(from: Data(referencing: jsonData), type)
}

/// The same for a type that is known only at run time.
public func model(from jsonData: NSData, type: Convertible.Type) -> Convertible? {
    func open<M: Convertible>(_ type: M.Type) -> Convertible? { model(from: jsonData, type) }
    return open(type)
}

/// The models among the elements, which are dictionaries, or strings or data that hold a JSON object.
public func modelArray<M: Convertible>(from json: [Any], _ type: M.Type) -> [M] { Payload.native(json).elements(type) }

/// The same for a type that is known only at run time.
public func modelArray(from json: [Any], type: Convertible.Type) -> [Convertible] {
    func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(from: json, type) }
    return open(type)
}

/// The models among the elements, which are dictionaries, or strings or data that hold a JSON object.
@_disfavoredOverload
public func modelArray<M: Convertible>(from json: NSArray, _ type: M.Type) -> [M] {
    Payload.native(json).elements(type)
}

/// The same for a type that is known only at run time.
@_disfavoredOverload
public func modelArray(from json: NSArray, type: Convertible.Type) -> [Convertible] {
    func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(from: json, type) }
    return open(type)
}

/// The models in JSON text, less the elements that are none; empty if the text is not a JSON array.
public func modelArray<M: Convertible>(from jsonString: String, _ type: M.Type) -> [M] {
    jsonString.withBytes { Payload.text($0).elements(type) }
}

/// The same for a type that is known only at run time.
public func modelArray(from jsonString: String, type: Convertible.Type) -> [Convertible] {
    func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(from: jsonString, type) }
    return open(type)
}

/// The models in JSON text, less the elements that are none; empty if the text is not a JSON array.
@_disfavoredOverload
public func modelArray<M: Convertible>(from jsonString: NSString, _ type: M.Type) -> [M] {
    modelArray(from: jsonString.substring(from: 0), type)
}

/// The same for a type that is known only at run time.
@_disfavoredOverload
public func modelArray(from jsonString: NSString, type: Convertible.Type) -> [Convertible] {
    func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(from: jsonString, type) }
    return open(type)
}

/// The models in JSON text, less the elements that are none; empty if the text is not a JSON array.
public func modelArray<M: Convertible>(from jsonData: Data, _ type: M.Type) -> [M] {
    jsonData.withBytes { Payload.text($0).elements(type) }
}

/// The same for a type that is known only at run time.
public func modelArray(from jsonData: Data, type: Convertible.Type) -> [Convertible] {
    func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(from: jsonData, type) }
    return open(type)
}

/// The models in JSON text, less the elements that are none; empty if the text is not a JSON array.
public func modelArray<M: Convertible>(from jsonData: NSData, _ type: M.Type) -> [M] {
    modelArray(from: Data(referencing: jsonData), type)
}

/// The same for a type that is known only at run time.
public func modelArray(from jsonData: NSData, type: Convertible.Type) -> [Convertible] {
    func open<M: Convertible>(_ type: M.Type) -> [Convertible] { modelArray(from: jsonData, type) }
    return open(type)
}
