#if os(Linux) && compiler(<6.4)
// The standard library exports this for its own inlined code. It is used only with compilers that are known to have it.
@_silgen_name("$sSS18_uncheckedFromUTF8_7isASCIISSSRys5UInt8VG_SbtFZ")
@usableFromInline
func makeString(_ text: Bytes, isASCII: Bool) -> String
#else
@inlinable
func makeString(_ text: Bytes, isASCII: Bool) -> String { String(decoding: text, as: UTF8.self) }
#endif

extension String {
    /// A string of text that is known to be valid UTF-8, and to be ASCII or not, without checking it again.
    @inlinable @inline(__always)
    init(checked text: Bytes, isASCII: Bool) { self = makeString(text, isASCII: isASCII) }
}
