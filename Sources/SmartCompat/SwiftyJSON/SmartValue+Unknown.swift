import SmartCore

// Inside a container, a value that is not JSON has to keep its place and show when it is read. A NaN with a payload
// that no arithmetic produces stands in for it: the writer refuses that, as it should, and the tree needs no further
// case. `JSON.smartValue` replaces it, so it never leaves this folder.

private let unknownBits: UInt64 = 0x7FFC_756E_6B6E_6F77

extension SmartValue {
    static var unknown: SmartValue { .number(SmartNumber(Double(bitPattern: unknownBits))) }

    var isUnknown: Bool { number?.isUnknown ?? false }
}

extension SmartNumber {
    var isUnknown: Bool { !isFinite && double?.bitPattern == unknownBits }
}
