import Foundation

/// A small process-wide setting that every call reads and few change.
///
/// There are several copies, each under a lock of its own, and threads are dealt to them in turn. So readers do not
/// wait for each other, as they would at one lock. It is never freed: make one only for a static.
@usableFromInline
package struct Replicated<Value: Sendable>: @unchecked Sendable {
    @usableFromInline
    struct Copy {
        @usableFromInline var mutex: pthread_mutex_t = pthread_mutex_t()
        @usableFromInline var value: Value
        /// Keeps the next copy off this one's cache line.
        private let padding: (SIMD16<UInt32>, SIMD16<UInt32>) = (.zero, .zero)

        init(_ value: Value) { self.value = value }
    }

    /// `count` of them, which never move.
    private let copies: UnsafeMutablePointer<Copy> = .allocate(capacity: Self.count)
    /// Holds the address of the thread's copy.
    @usableFromInline let key: pthread_key_t
    /// How many threads have been dealt a copy. Its lock also orders the changes.
    private let dealt: Unmanaged<Locked<Int>> = .passRetained(Locked(0))

    private static var count: Int { 8 }

    package init(_ value: Value) {
        var key: pthread_key_t = pthread_key_t()
        pthread_key_create(&key, nil)
        self.key = key
        copies.initialize(repeating: Copy(value), count: Self.count)
        for index in 0..<Self.count { pthread_mutex_init(Self.mutex(of: copies + index), nil) }
    }

    @inlinable
    package var value: Value {
        let copy: UnsafeMutablePointer<Copy> = pthread_getspecific(key)?.assumingMemoryBound(to: Copy.self) ?? deal()
        pthread_mutex_lock(Self.mutex(of: copy))
        defer { pthread_mutex_unlock(Self.mutex(of: copy)) }
        return copy.pointee.value
    }

    /// Changes all copies at once, so that no thread sees the old value after another has seen the new one.
    package func update(_ change: (inout Value) -> Void) {
        dealt.takeUnretainedValue().withLock { _ in
            var value: Value = copies.pointee.value
            change(&value)
            for index in 0..<Self.count { pthread_mutex_lock(Self.mutex(of: copies + index)) }
            for index in 0..<Self.count {
                copies[index].value = value
                pthread_mutex_unlock(Self.mutex(of: copies + index))
            }
        }
    }

    @usableFromInline
    func deal() -> UnsafeMutablePointer<Copy> {
        let index: Int = dealt.takeUnretainedValue().withLock { dealt in
            dealt = (dealt + 1) % Self.count
            return dealt
        }
        pthread_setspecific(key, copies + index)
        return copies + index
    }

    /// The mutex is a copy's first field.
    @inlinable
    static func mutex(of copy: UnsafeMutablePointer<Copy>) -> UnsafeMutablePointer<pthread_mutex_t> {
        UnsafeMutableRawPointer(copy).assumingMemoryBound(to: pthread_mutex_t.self)
    }
}
