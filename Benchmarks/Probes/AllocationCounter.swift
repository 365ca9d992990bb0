import Foundation

/// Counts Swift's heap objects (instances, boxes, and the storage of arrays, strings and dictionaries) through the
/// runtime's hook for Instruments. Buffers taken straight from `malloc` are not seen.
///
/// The hook is process-wide, so it belongs in a process that times nothing and has one busy thread.
enum AllocationCounter {
    private typealias Allocate = @convention(c) (UnsafeRawPointer?, Int, Int) -> UnsafeMutableRawPointer?

    nonisolated(unsafe) private static var original: Allocate?
    nonisolated(unsafe) private static var hooksRetains: UnsafeMutablePointer<Bool>?
    nonisolated(unsafe) private static var total: Int = 0

    /// Nil if this runtime has no such hook, or the hook misses objects that are known to be made.
    static func count(during work: () throws -> Void) rethrows -> Int? {
        let program: UnsafeMutableRawPointer? = dlopen(nil, RTLD_NOW)
        let switchName: String = "_swift_enableSwizzlingOfAllocationAndRefCountingFunctions_forInstrumentsOnly"
        // The runtime exports the first as a variable that holds a function of this signature, the second as a flag.
        guard let hook = dlsym(program, "_swift_allocObject")?.assumingMemoryBound(to: Allocate.self) else {
            return nil
        }
        hooksRetains = dlsym(program, switchName)?.assumingMemoryBound(to: Bool.self)
        let allocate: Allocate = hook.pointee
        original = allocate
        hook.pointee = { type, size, alignment in
            // The runtime raises this flag on its way here. Left up, it sends every retain down a hooked path as well,
            // which crashes in Swift 6.3 on Linux.
            AllocationCounter.hooksRetains?.pointee = false
            AllocationCounter.total += 1
            return AllocationCounter.original?(type, size, alignment)
        }
        defer { hook.pointee = allocate }

        guard objects(madeBy: makeTenObjects) == 10 else { return nil }
        return try objects(madeBy: work)
    }

    /// The optimiser takes it that allocating changes no variable, so it must not see these readings.
    @inline(never) @_optimize(none)
    private static func objects(madeBy work: () throws -> Void) rethrows -> Int {
        let before: Int = total
        try work()
        return total - before
    }

    private static func makeTenObjects() {
        final class Object {}
        for _ in 0..<10 { keep(Object()) }
    }
}
