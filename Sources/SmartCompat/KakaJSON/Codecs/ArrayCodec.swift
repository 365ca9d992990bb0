/// Models and enum cases are converted one by one, and those that fail are dropped. Other elements are all cast.
final class ArrayCodec<Element>: TypedCodec<[Element]> {
    private let elementCodec: TypedCodec<Element>

    init(_ elementCodec: TypedCodec<Element>) {
        self.elementCodec = elementCodec
        super.init()
        if elementCodec.role == .model || elementCodec.role == .enumeration { role = .convertedList }
        emitsItself = true
    }

    override func convert(_ input: Input, in workspace: Workspace) -> [Element]? {
        array(from: input, converting: role == .convertedList, in: workspace)
    }

    override func cast(_ input: Input, in workspace: Workspace) -> [Element]? {
        array(from: input, converting: false, in: workspace)
    }

    override func assign(_ input: Input, to slot: UnsafeMutableRawPointer, in workspace: Workspace) -> Bool {
        guard input.node != nil else { return super.assign(input, to: slot, in: workspace) }
        guard let array = convert(input, in: workspace) else { return false }
        slot.assumingMemoryBound(to: [Element].self).pointee = array
        return true
    }

    override func emit(_ value: [Element], in workspace: Workspace) -> Emitted? {
        workspace.emit(value) { elementCodec.emit($0, in: workspace) }
    }

    private func array(from input: Input, converting: Bool, in workspace: Workspace) -> [Element]? {
        guard let elements = workspace.elements(of: input) else { return nil }
        guard elements.count > 0 else { return [] }
        guard workspace.enter() else { return nil }
        defer { workspace.leave() }
        var isComplete: Bool = false
        let array: [Element] = Array(unsafeUninitializedCapacity: elements.count) { buffer, count in
            guard let start = UnsafeMutableRawPointer(buffer.baseAddress) else { return }
            count = elementCodec.initializeRun(at: start, from: elements, converting: converting, in: workspace)
            isComplete = count == elements.count
        }
        return isComplete || converting ? array : nil
    }
}

extension Codec {
    /// Reads elements into consecutive empty slots, of which there are enough, and returns how many it filled.
    /// Unless it is converting, it stops at the first that fails.
    fileprivate final func initializeRun(
        at start: UnsafeMutableRawPointer, from elements: Input.Elements, converting: Bool, in workspace: Workspace
    ) -> Int {
        var count: Int = 0
        var input: Input = elements.first
        for position in 0..<elements.count {
            let slot: UnsafeMutableRawPointer = start + count &* stride
            if let node = input.node, plain.store(node, of: workspace.document, in: slot, isEmpty: true) {
                count &+= 1
            } else {
                workspace.trail?.push(.index(position))
                defer { workspace.trail?.pop() }
                if initialize(slot, from: input, converting: converting, in: workspace) {
                    count &+= 1
                } else {
                    workspace.report(input, for: self, action: converting ? .dropped : .ignored)
                    if !converting { break }
                }
            }
            input = workspace.element(after: input)
        }
        return count
    }
}

/// A set or one of Foundation's collections, which is read as an array first.
final class ListCodec<Element, List>: TypedCodec<List> {
    private let array: TypedCodec<[Element]>
    private let make: ([Element]) -> List

    init(_ array: TypedCodec<[Element]>, _ make: @escaping ([Element]) -> List) {
        (self.array, self.make) = (array, make)
        super.init()
        role = array.role
    }

    override func convert(_ input: Input, in workspace: Workspace) -> List? {
        isSafe(input, in: workspace) ? array.convert(input, in: workspace).map(make) : nil
    }

    override func cast(_ input: Input, in workspace: Workspace) -> List? {
        isSafe(input, in: workspace) ? array.cast(input, in: workspace).map(make) : nil
    }

    private func isSafe(_ input: Input, in workspace: Workspace) -> Bool {
        !(type is AnyClass) || workspace.isSafeToBridge(input)
    }
}
