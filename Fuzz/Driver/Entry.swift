import Foundation

// libFuzzer's entry points. Scripts/fuzz compiles them with one target, which it names `ChosenTarget`.

/// Writes the seeds into the corpus, which is the last argument unless single inputs are being replayed.
@_cdecl("LLVMFuzzerInitialize")
public func writeSeeds(_ count: UnsafeMutableRawPointer, _ arguments: UnsafeMutableRawPointer) -> CInt {
    guard let corpus = CommandLine.arguments.last, corpus.hasSuffix("/corpus") else { return 0 }
    for (number, seed) in ChosenTarget.seeds.enumerated() {
        try? Data(seed.utf8).write(to: URL(fileURLWithPath: "\(corpus)/seed-\(number)"))
    }
    return 0
}

/// Checks one input, and crashes if an invariant is broken, so that libFuzzer keeps the input.
@_cdecl("LLVMFuzzerTestOneInput")
public func checkInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    do {
        try ChosenTarget.check(UnsafeBufferPointer(start: start, count: count))
    } catch {
        FileHandle.standardError.write(Data("Broken invariant: \(error)\n".utf8))
        abort()
    }
    return 0
}
