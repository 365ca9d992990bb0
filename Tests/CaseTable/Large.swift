import SmartMacros

/// Records of 20 to 80 optional strings, five deep and 17 KB in all, as GitHub's events are.
enum Large {
    @SmartModel struct User {
        var s0: String?, s1: String?, s2: String?, s3: String?, s4: String?, s5: String?, s6: String?, s7: String?,
            s8: String?, s9: String?, s10: String?, s11: String?, s12: String?, s13: String?, s14: String?,
            s15: String?, s16: String?, s17: String?, s18: String?, s19: String?
    }
    @SmartModel struct Repo { var a: User?, b: User?, c: User?, d: User?, owner: User? }
    @SmartModel struct Branch { var user: User?, repo: Repo?, parent: Repo? }
    @SmartModel struct Request { var a: User?, b: User?, head: Branch?, base: Branch? }
    @SmartModel struct Event { var actor: User?, request: Request?, previous: Request? }

    struct UserX: SmartCodableX {
        var s0: String?, s1: String?, s2: String?, s3: String?, s4: String?, s5: String?, s6: String?, s7: String?,
            s8: String?, s9: String?, s10: String?, s11: String?, s12: String?, s13: String?, s14: String?,
            s15: String?, s16: String?, s17: String?, s18: String?, s19: String?
    }
    struct RepoX: SmartCodableX { var a: UserX?, b: UserX?, c: UserX?, d: UserX?, owner: UserX? }
    struct BranchX: SmartCodableX { var user: UserX?, repo: RepoX?, parent: RepoX? }
    struct RequestX: SmartCodableX { var a: UserX?, b: UserX?, head: BranchX?, base: BranchX? }
    struct EventX: SmartCodableX { var actor: UserX?, request: RequestX?, previous: RequestX? }

    static let json = #"{"request":{"head":{"repo":{"owner":{"s1":"a","s2":7}}}}}"#

    /// What each kind of call makes of the innermost record, on a thread with this much stack.
    static func outcomes(stackKiB: Int) -> [String] {
        func calls<Model: Codable>(_ type: Model.Type) -> [String] {
            let steps: [() throws -> [Model]] = [
                { try read([Model].self, "[\(json)]") }, { [try read(Model.self, json)] },
                { [try SmartJSONDecoder().decodeWithReport(Model.self, from: Data(json.utf8)).value] },
                {
                    var models = try read([Model].self, "[\(json)]")
                    try SmartJSONDecoder().update(&models[0], from: Data(json.utf8))
                    return models
                },
            ]
            return steps.map { step in
                onThread(stackKiB: stackKiB) { do { return try written(step()) } catch { return "\(error)" } }
            }
        }
        return calls(Event.self) + calls(EventX.self)
    }
}

/// What `work` gives on a thread of its own.
func onThread<Value>(stackKiB: Int, _ work: @escaping () -> Value) -> Value {
    nonisolated(unsafe) var results: [Value] = []
    nonisolated(unsafe) let work = work
    let done = DispatchSemaphore(value: 0)
    let thread = Thread {
        results.append(work())
        done.signal()
    }
    thread.stackSize = stackKiB * 1024
    thread.start()
    done.wait()
    return results[0]
}
