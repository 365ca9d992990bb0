// The part of AppKit that the colour bridge uses, as declarations only.

@_exported import Foundation

open class NSColorSpace: NSObject {
    open class var sRGB: NSColorSpace { fatalError() }
}

open class NSColor: NSObject, @unchecked Sendable {
    public init(srgbRed red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) { fatalError() }

    open class var red: NSColor { fatalError() }

    open var redComponent: CGFloat { fatalError() }
    open var greenComponent: CGFloat { fatalError() }
    open var blueComponent: CGFloat { fatalError() }
    open var alphaComponent: CGFloat { fatalError() }

    open func usingColorSpace(_ space: NSColorSpace) -> NSColor? { fatalError() }
}
