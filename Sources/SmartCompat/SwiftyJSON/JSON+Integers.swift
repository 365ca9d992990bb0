import SmartCore

// Each getter cuts a fraction toward zero. A number that does not fit is a value that cannot be had: it never wraps.
extension JSON {
    /// A number or boolean as `Int`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var int: Int? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``int``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var intValue: Int {
        get { looseNumber?.truncated() ?? 0 }
        set { int = newValue }
    }

    /// A number or boolean as `Int8`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var int8: Int8? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``int8``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var int8Value: Int8 {
        get { looseNumber?.truncated() ?? 0 }
        set { int8 = newValue }
    }

    /// A number or boolean as `Int16`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var int16: Int16? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``int16``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var int16Value: Int16 {
        get { looseNumber?.truncated() ?? 0 }
        set { int16 = newValue }
    }

    /// A number or boolean as `Int32`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var int32: Int32? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``int32``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var int32Value: Int32 {
        get { looseNumber?.truncated() ?? 0 }
        set { int32 = newValue }
    }

    /// A number or boolean as `Int64`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var int64: Int64? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``int64``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var int64Value: Int64 {
        get { looseNumber?.truncated() ?? 0 }
        set { int64 = newValue }
    }

    /// A number or boolean as `UInt`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var uInt: UInt? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``uInt``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var uIntValue: UInt {
        get { looseNumber?.truncated() ?? 0 }
        set { uInt = newValue }
    }

    /// A number or boolean as `UInt8`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var uInt8: UInt8? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``uInt8``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var uInt8Value: UInt8 {
        get { looseNumber?.truncated() ?? 0 }
        set { uInt8 = newValue }
    }

    /// A number or boolean as `UInt16`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var uInt16: UInt16? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``uInt16``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var uInt16Value: UInt16 {
        get { looseNumber?.truncated() ?? 0 }
        set { uInt16 = newValue }
    }

    /// A number or boolean as `UInt32`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var uInt32: UInt32? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``uInt32``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var uInt32Value: UInt32 {
        get { looseNumber?.truncated() ?? 0 }
        set { uInt32 = newValue }
    }

    /// A number or boolean as `UInt64`; nil for anything else, or if it does not fit. Setting nil stores null.
    public var uInt64: UInt64? {
        get { strictNumber?.truncated() }
        set { self = JSON(integer: newValue) }
    }

    /// Like ``uInt64``, but it also reads the number that a string starts with, and gives 0 in place of nil.
    public var uInt64Value: UInt64 {
        get { looseNumber?.truncated() ?? 0 }
        set { uInt64 = newValue }
    }

    private init(integer: (some BinaryInteger)?) { self.init(tree: integer.map { .number(SmartNumber($0)) } ?? .null) }
}
