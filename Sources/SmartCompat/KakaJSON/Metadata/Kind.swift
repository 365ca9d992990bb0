/// The sorts of type that the Swift runtime tells apart.
public enum Kind: Sendable {
    /// A Swift class.
    case `class`
    /// A struct.
    case `struct`
    /// An enum other than `Optional`.
    case `enum`
    /// `Optional`.
    case optional
    /// A class of Core Foundation.
    case foreignClass
    /// A type that the runtime tells nothing about.
    case opaque
    /// A tuple.
    case tuple
    /// A function.
    case function
    /// A protocol as a type, or `Any`.
    case existential
    /// The type of a type.
    case metatype
    /// A class of Objective-C.
    case objCClassWrapper
    /// The type of any type that adopts a protocol.
    case existentialMetatype
    /// The box of a captured variable.
    case heapLocalVariable
    /// An array on the heap.
    case heapArray
    /// The box of a captured variable of generic type.
    case heapGenericLocalVariable
    /// The box of an error.
    case errorObject

    init(of type: Any.Type) {
        switch Runtime.kind(of: type) {
        case 0: self = .class
        case 0x200: self = .struct
        case 0x201: self = .enum
        case 0x202: self = .optional
        case 0x203: self = .foreignClass
        case 0x301: self = .tuple
        case 0x302: self = .function
        case 0x303, 0x307: self = .existential
        case 0x304: self = .metatype
        case 0x305: self = .objCClassWrapper
        case 0x306: self = .existentialMetatype
        case 0x400: self = .heapLocalVariable
        case 0x500: self = .heapGenericLocalVariable
        case 0x501: self = .errorObject
        default: self = .opaque
        }
    }
}
