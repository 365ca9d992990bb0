import Foundation

/// The namespace `kj` of a string, data or collection.
public struct KJ<Base> {
    let base: Base
}

/// The namespace `kj` of a type with one generic parameter.
public struct KJGeneric<Base, T> {
    let base: Base
}

/// The namespace `kj` of a type with two generic parameters.
public struct KJGeneric2<Base, T1, T2> {
    let base: Base
}

/// A type with the namespace `kj`.
public protocol KJCompatible {}

extension KJCompatible {
    /// The type of the namespace.
    public static var kj: KJ<Self>.Type {
        get { KJ<Self>.self }
        set {}
    }

    /// The namespace.
    public var kj: KJ<Self> {
        get { KJ(base: self) }
        set {}
    }
}

/// A type with one generic parameter and the namespace `kj`.
public protocol KJGenericCompatible {
    /// The parameter.
    associatedtype T
}

extension KJGenericCompatible {
    /// The type of the namespace.
    public static var kj: KJGeneric<Self, T>.Type {
        get { KJGeneric<Self, T>.self }
        set {}
    }

    /// The namespace.
    public var kj: KJGeneric<Self, T> {
        get { KJGeneric(base: self) }
        set {}
    }
}

/// A type with two generic parameters and the namespace `kj`.
public protocol KJGenericCompatible2 {
    /// The first parameter.
    associatedtype T1
    /// The second parameter.
    associatedtype T2
}

extension KJGenericCompatible2 {
    /// The type of the namespace.
    public static var kj: KJGeneric2<Self, T1, T2>.Type {
        get { KJGeneric2<Self, T1, T2>.self }
        set {}
    }

    /// The namespace.
    public var kj: KJGeneric2<Self, T1, T2> {
        get { KJGeneric2(base: self) }
        set {}
    }
}

extension String: KJCompatible {}
extension NSString: KJCompatible {}
extension Data: KJCompatible {}
extension NSData: KJCompatible {}
extension Array: KJCompatible {}
extension NSArray: KJCompatible {}
extension Set: KJCompatible {}
extension NSSet: KJCompatible {}
extension NSDictionary: KJCompatible {}

extension Dictionary: KJGenericCompatible {
    /// The type of the values.
    public typealias T = Value
}
