#if canImport(Synchronization)
import Synchronization
#endif

/// A number that changes with some settings, and that can be read without a lock. While it is the same, so are they.
package final class Revision: @unchecked Sendable {
    /// That of the process-wide settings.
    package static let process: Revision = Revision()
    /// Numbers are drawn from one series, so that two sets of settings have the same only while both are untouched.
    private static let drawn: Locked<Int> = Locked(0)

    /// An atomic integer where the system has those. A stored property could not be one only there.
    private let storage: UnsafeMutableRawPointer = .allocate(
        byteCount: MemoryLayout<Int>.size, alignment: MemoryLayout<Int>.alignment)

    package init() { storage.initializeMemory(as: Int.self, to: 0) }
    deinit { storage.deallocate() }

    package var number: Int {
        #if canImport(Synchronization)
        if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) {
            return storage.assumingMemoryBound(to: Atomic<Int>.self).pointee.load(ordering: .acquiring)
        }
        #endif
        return Self.drawn.withLock { _ in storage.load(as: Int.self) }
    }

    /// Has to follow each change of the settings.
    package func advance() {
        Self.drawn.withLock { drawn in
            drawn += 1
            #if canImport(Synchronization)
            if #available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *) {
                return storage.assumingMemoryBound(to: Atomic<Int>.self).pointee.store(drawn, ordering: .releasing)
            }
            #endif
            storage.storeBytes(of: drawn, as: Int.self)
        }
    }
}
