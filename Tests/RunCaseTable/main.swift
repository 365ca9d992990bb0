// Runs the table of cases in a release build, in which `swift test` would be too slow to build.
import CaseTable
import Foundation

var faults = try Case.all.flatMap { row in try Kind.all.flatMap { try row.faults(in: $0) } }
faults += Row.all.flatMap(\.faults)
faults += try Policy.allCases.flatMap { try Damage.compare($0, rounds: 3000).faults }
faults += try Damage.comparePlainType(rounds: 3000)
faults += try LongText.allCases.flatMap { try $0.faults(rounds: 5000) }

// A worker thread of iOS has 512 KiB of stack.
for chain in Chain.allCases {
    for call in Chain.Call.allCases {
        let deepest = (1...256).reversed().first { chain.depth(of: $0, by: call, stackKiB: 512) == $0 } ?? 0
        if deepest < 256 { faults.append("\(chain) reads only \(deepest) nested models in \(call)") }
    }
}

for fault in faults.prefix(40) { print(fault) }
print("\(Case.all.count + Row.all.count) cases in \(Kind.all.count) kinds of model: \(faults.count) faults")
exit(faults.isEmpty ? 0 : 1)
