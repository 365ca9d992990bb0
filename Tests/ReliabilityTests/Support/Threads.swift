import Foundation

/// Runs `body` on a thread of its own, whose stack is by default that of a background thread on iOS.
func onThread<Value: Sendable>(stackKiB: Int = 512, _ body: @escaping @Sendable () -> Value) async -> Value {
    await withCheckedContinuation { continuation in
        let thread = Thread { continuation.resume(returning: body()) }
        thread.stackSize = stackKiB * 1024
        thread.start()
    }
}

/// Runs `body` on eight threads that start together, and tells whether it held on all.
func holdsOnManyThreads(_ body: @escaping @Sendable (Int) -> Bool) async -> Bool {
    let gate = Counter()
    return await withTaskGroup(of: Bool.self) { group in
        for number in 0..<8 {
            group.addTask {
                await onThread {
                    gate.add()
                    while gate.value < 8 { sched_yield() }
                    return body(number)
                }
            }
        }
        return await group.allSatisfy { $0 }
    }
}

final class Counter: @unchecked Sendable {
    private let lock = NSLock()
    private var count = 0

    var value: Int { lock.withLock { count } }

    func add() { lock.withLock { count += 1 } }
}
