import Foundation

/// Null gives nil, except for the types that can hold `NSNull` itself. Anything else is the wrapped type's business.
final class OptionalCodec<Wrapped>: TypedCodec<Wrapped?> {
    private let wrapped: TypedCodec<Wrapped>
    private let holdsNull: Bool

    init(_ wrapped: TypedCodec<Wrapped>) {
        self.wrapped = wrapped
        holdsNull = wrapped.dataType == NSNull.self || wrapped.holding == .either
        super.init()
        (dataType, role, holding, isTextual) = (wrapped.dataType, wrapped.role, wrapped.holding, wrapped.isTextual)
        (plain, emitsItself) = (PlainKind(type), true)
    }

    override func convert(_ input: Input, in workspace: Workspace) -> Wrapped?? {
        isNil(input, in: workspace) ? .some(nil) : wrapped.value(from: input, in: workspace).map { .some($0) }
    }

    override func cast(_ input: Input, in workspace: Workspace) -> Wrapped?? {
        isNil(input, in: workspace) ? .some(nil) : wrapped.cast(input, in: workspace).map { .some($0) }
    }

    override func element(from input: Input, in workspace: Workspace) -> Wrapped?? {
        wrapped.element(from: input, in: workspace).map { .some($0) }
    }

    override func update(_ target: inout Wrapped?, from input: Input, in workspace: Workspace) -> Bool {
        if isNil(input, in: workspace) {
            target = nil
        } else if role == .model, var present = target {
            guard wrapped.update(&present, from: input, in: workspace) else { return false }
            target = .some(present)
        } else {
            guard let converted = wrapped.value(from: input, in: workspace) else { return false }
            target = .some(converted)
        }
        return true
    }

    override func emit(_ value: Wrapped?, in workspace: Workspace) -> Emitted? {
        guard let value else { return nil }
        return wrapped.emit(value, in: workspace)
    }

    @inline(__always)
    private func isNil(_ input: Input, in workspace: Workspace) -> Bool { !holdsNull && workspace.isNull(input) }
}
