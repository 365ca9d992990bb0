import Foundation

/// Tells recursive code when the thread's stack is nearly used up, so that it can throw instead of crashing.
///
/// Shallow work never asks the system: the true end of the stack is looked up only once the work has gone some way
/// below the place where the guard was made.
@frozen @usableFromInline
package struct StackGuard {
    /// Below this address the guard takes a closer look.
    @usableFromInline var threshold: UInt

    /// The room that is left for the deepest frame, and for building and throwing the error. A thread of musl has only
    /// 128 KiB in all.
    private static func reserve(of size: UInt) -> UInt {
        min(max(size / (_isDebugAssertConfiguration() ? 5 : 12), 32 << 10), 80 << 10)
    }

    @inlinable
    package init() { threshold = StackGuard.position() &- 16 * 1024 }

    /// A guard that assumes nothing about the thread it will run on.
    @inlinable package static var unanchored: StackGuard {
        var result: StackGuard = StackGuard()
        result.threshold = .max
        return result
    }

    /// Whether it is safe to go one level deeper.
    @inlinable @inline(__always)
    package mutating func hasRoom() -> Bool { _fastPath(StackGuard.position() > threshold) || lookCloser(for: 0) }

    /// The same for a level that takes this many bytes more than a usual one.
    package mutating func hasRoom(for extra: Int) -> Bool { lookCloser(for: UInt(extra)) }

    #if DEBUG
    /// Address Sanitizer moves local variables off the stack, but not an allocation whose size it cannot know.
    @usableFromInline
    static func position() -> UInt {
        withUnsafeTemporaryAllocation(byteCount: Int(reserve(of: 0) / 8192), alignment: 1) {
            UInt(bitPattern: $0.baseAddress)
        }
    }
    #else
    @inlinable @inline(__always)
    static func position() -> UInt {
        var marker: UInt8 = 0
        return withUnsafeMutablePointer(to: &marker) { UInt(bitPattern: $0) }
    }
    #endif

    @usableFromInline @inline(never)
    mutating func lookCloser(for extra: UInt) -> Bool {
        let limit: UInt = StackGuard.limit()
        if threshold != .max { threshold = limit }
        // A position far outside the thread's stack is that of a sanitizer.
        let (position, reach): (UInt, UInt) = (StackGuard.position(), 1 << 20)
        return position > limit ? position - limit > extra : limit - position > reach
    }

    #if canImport(Darwin)
    private static func limit() -> UInt {
        let size: UInt = UInt(pthread_get_stacksize_np(pthread_self()))
        return UInt(bitPattern: pthread_get_stackaddr_np(pthread_self())) - size + reserve(of: size)
    }
    #else
    /// Holds each thread's answer, since for the main thread the C library has to read a file.
    private static let answer: pthread_key_t = {
        var key: pthread_key_t = pthread_key_t()
        pthread_key_create(&key, nil)
        return key
    }()

    /// The lowest address that work may use on this thread, or 0 if the system does not tell.
    private static func limit() -> UInt {
        if let known = pthread_getspecific(answer) { return UInt(bitPattern: known) }
        var attributes: pthread_attr_t = pthread_attr_t()
        guard getAttributes(pthread_self(), &attributes) == 0 else { return 0 }
        defer { pthread_attr_destroy(&attributes) }
        var (end, told): (UnsafeMutableRawPointer?, Int) = (nil, 0)
        pthread_attr_getstack(&attributes, &end, &told)
        let size: UInt = max(UInt(told), Thread.isMainThread ? sizeOfMainStack() : 0)
        let limit: UInt = UInt(bitPattern: end) + UInt(told) - size + reserve(of: size)
        pthread_setspecific(answer, UnsafeRawPointer(bitPattern: limit))
        return limit
    }

    /// How far the main thread's stack is sure to grow. Of that one, musl tells only what has been used so far.
    private static func sizeOfMainStack() -> UInt {
        var limits: rlimit = rlimit()
        #if canImport(Glibc)
        guard getrlimit(Int32(RLIMIT_STACK.rawValue), &limits) == 0 else { return 0 }
        #else
        guard getrlimit(RLIMIT_STACK, &limits) == 0 else { return 0 }
        #endif
        // Linux lets the arguments and the environment take a quarter, but never less than 128 KiB.
        let size: UInt = UInt(min(limits.rlim_cur, 8 << 20))
        return size - min(size, max(size / 4, 128 << 10))
    }
    #endif
}

#if !canImport(Darwin)
/// A GNU extension that Swift's Glibc module does not declare. It is bound by the linker, because `dlsym` finds
/// nothing in a static executable. Swift and C pass two words and an integer result in the same way.
@_silgen_name("pthread_getattr_np")
private func getAttributes(_ thread: pthread_t, _ result: UnsafeMutablePointer<pthread_attr_t>) -> Int32
#endif
