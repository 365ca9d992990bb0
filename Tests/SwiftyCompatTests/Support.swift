import Foundation
import SmartCompat

/// Parses any JSON text, a scalar too.
func parsed(_ text: String) throws -> JSON { try JSON(data: Data(text.utf8), options: .fragmentsAllowed) }

/// Runs `body` on a thread with the 512 KiB stack that secondary threads have on Apple's platforms.
func onSmallStack<Result: Sendable>(_ body: @escaping @Sendable () -> Result) async -> Result {
    await withCheckedContinuation { continuation in
        let thread = Thread { continuation.resume(returning: body()) }
        thread.stackSize = 512 * 1024
        thread.start()
    }
}
