extension String {
    /// The text percent-encoded as for a URL's query, except that escapes, the fragment and an IPv6 host stay.
    package var escapedForURL: String {
        let bytes: [UInt8] = Array(utf8)
        let firstSlash: Int? = bytes.firstIndex(of: 0x2F)
        var result: [UInt8] = []
        var hasFragment: Bool = false
        var isInHost: Bool = false
        for (position, byte) in bytes.enumerated() {
            let isKept: Bool
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9": isKept = true
            case "%":
                isKept =
                    position + 2 < bytes.count && bytes[position + 1].hexValue != nil
                    && bytes[position + 2].hexValue != nil
            case "#": (isKept, hasFragment) = (!hasFragment, true)
            case "[":
                isKept = firstSlash == position - 2 && bytes[position - 1] == 0x2F
                isInHost = isKept
            case "]": (isKept, isInHost) = (isInHost, false)
            default: isKept = "!$&'()*+,-./:;=?@_~".utf8.contains(byte)
            }
            if isKept {
                result.append(byte)
            } else {
                result += ((byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)).utf8
            }
        }
        return String(decoding: result, as: UTF8.self)
    }
}
