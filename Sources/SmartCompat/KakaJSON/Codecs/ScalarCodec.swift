import Foundation

/// The sorts of scalar. A cast stays within one; a conversion may cross.
enum ScalarFamily { case number, bool, text, date, url, data }

/// A scalar that SmartPatcher converts as `Base`, which is `Value` itself or the Swift form of a Foundation class.
final class ScalarCodec<Base: SmartPatchable, Value>: TypedCodec<Value> {
    private let family: ScalarFamily
    private let wrap: (Base) -> Value

    init(_ family: ScalarFamily, _ wrap: @escaping (Base) -> Value) {
        (self.family, self.wrap) = (family, wrap)
        super.init()
        plain = PlainKind(Value.self)
        isTextual = family == .text || family == .data
    }

    override func convert(_ input: Input, in workspace: Workspace) -> Value? {
        switch conversion(of: input, in: workspace) {
        case .exact(let base): return wrap(base)
        case .converted(let base), .guessed(let base):
            workspace.report(input, for: self, action: .converted)
            return wrap(base)
        case .outOfRange: workspace.trail?.refusal = .outOfRange
        case .unusable: break
        }
        return nil
    }

    override func cast(_ input: Input, in workspace: Workspace) -> Value? {
        switch (family, workspace.content(of: input)) {
        case (.number, .scalar(.number(let number))) where Value.self == NSNumber.self:
            return workspace.native(input)?.value as? NSNumber as? Value ?? number.object as? Value
        case (.number, .scalar(.bool(let flag))) where Value.self == NSNumber.self:
            return NSNumber(value: flag) as? Value
        case (.number, .scalar(.number)), (.text, .scalar(.string)), (.date, .date), (.url, .url), (.data, .data):
            guard case .exact(let base) = conversion(of: input, in: workspace) else { return nil }
            return wrap(base)
        // An `NSNumber` does not tell booleans from 0 and 1.
        case (.number, .scalar(.bool)), (.bool, .scalar(.bool)), (.bool, .scalar(0)), (.bool, .scalar(1)):
            return conversion(of: input, in: workspace).value.map(wrap)
        default: return nil
        }
    }

    private func conversion(of input: Input, in workspace: Workspace) -> SmartConversion<Base> {
        func same(_ value: Any) -> SmartConversion<Base> { (value as? Base).map { .exact($0) } ?? .unusable }
        func via(_ value: SmartValue?) -> SmartConversion<Base> {
            value?.converted(to: Base.self, policy: .loose).map { .converted($0) } ?? .unusable
        }
        switch (family, workspace.content(of: input)) {
        case (_, .null): return .unusable
        case (.text, .scalar(.number(let number))):
            let native: Any? = workspace.native(input)?.value
            // Swift's own numbers keep Swift's spelling, as in `25.0`.
            guard let native, !(Swift.type(of: native) is AnyClass) else { return via(.number(number)) }
            return via(.string("\(native)"))
        case (_, .scalar(let value)): return Base.conversion(from: value, policy: .loose)
        case (.date, .date(let date)): return same(date)
        case (.url, .url(let url)): return same(url)
        case (.data, .data(let data)): return same(data)
        case (.number, .date(let date)), (.bool, .date(let date)):
            return via(.number(SmartNumber(date.timeIntervalSince1970)))
        case (.text, .date(let date)):
            return via(.number(SmartNumber(date.timeIntervalSince1970.rounded(.towardZero))))
        case (.text, .url(let url)): return via(.string((url.isFileURL ? url.standardizedFileURL : url).absoluteString))
        case (.text, _):
            // Interpolation recurses with no guard, so it gets only what fits the room that the guard keeps.
            let boxed: Boxed = Boxed(opened: workspace.box(input))
            return boxed.isNested(within: 16) ? via(.string("\(boxed.value)")) : .unusable
        default: return .unusable
        }
    }
}

/// An `NSNumber` that holds a `Double`, or an integer that a `Double` would alter.
struct NumberObject: SmartPatchable {
    let object: NSNumber

    static func conversion(from value: SmartValue, policy: SmartPatchPolicy) -> SmartConversion<NumberObject> {
        Double.conversion(from: value, policy: policy).map { double in
            guard abs(double) >= 0x1p53 else { return NumberObject(object: NSNumber(value: double)) }
            let exact: NSNumber? =
                value.converted(to: Int64.self, policy: policy).map { NSNumber(value: $0) }
                ?? value.converted(to: UInt64.self, policy: policy).map { NSNumber(value: $0) }
            return NumberObject(object: exact ?? NSNumber(value: double))
        }
    }
}
