import CaseTable
import Testing

/// The table of cases in a debug build. `swift run -c release RunCaseTable` runs it optimised.
@Suite struct CaseTableTests {
    @Test(arguments: Case.all) func everyKindGivesTheRowsResult(row: Case) throws {
        for kind in Kind.all { #expect(try row.faults(in: kind) == []) }
    }

    @Test(arguments: Row.all) func aRowWithTypesOfItsOwnGivesItsResult(row: Row) {
        #expect(row.faults.isEmpty, "\(row.faults)")
    }

    @Test(arguments: Policy.allCases) func theKindsOfOnePolicyAgreeUnderDamage(policy: Policy) throws {
        let (faults, diagnostics) = try Damage.compare(policy, rounds: 150)
        #expect(faults.first == nil)
        #expect(diagnostics > 300)
    }

    @Test func aPlainTypeAgreesWithAModelUnderDamage() throws {
        #expect(try Damage.comparePlainType(rounds: 300).first == nil)
    }

    @Test(arguments: LongText.allCases) func longTextIsReadAndWrittenRightly(check: LongText) throws {
        #expect(try check.faults(rounds: 200).first == nil)
    }

    /// Only a release build has frames small enough for the stack of Apple's worker threads.
    @Test(arguments: Chain.allCases, Chain.Call.allCases) func theStatedDepthIsRead(chain: Chain, call: Chain.Call) {
        #expect(chain.depth(of: 256, by: call, stackKiB: 32768) == 256)
        #expect([0, 256].contains(chain.depth(of: 256, by: call, stackKiB: 512)))
    }
}
