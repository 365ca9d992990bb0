import Foundation

// Without Objective-C, every accessor of NSArray and NSDictionary turns a nested collection into a Swift one, to any
// depth. That takes quadratic time, and never ends for a collection that holds itself. Their mirrors give the stored
// objects untouched.

extension NSArray {
    /// The elements, with nested collections left as they are.
    var shallowElements: [Any] {
        #if !canImport(ObjectiveC)
        let stored: [Any] = Mirror(reflecting: self).children.map { opened($0.value) }
        // A subclass keeps its elements elsewhere.
        if stored.count == count { return stored }
        #endif
        return (0..<count).map(object(at:))
    }
}

extension NSDictionary {
    /// The keys and values, with nested collections left as they are.
    var shallowMembers: [(Any, Any)] {
        #if !canImport(ObjectiveC)
        let stored: [(Any, Any)] = Mirror(reflecting: self).children.compactMap { child in
            (child.value as? (key: NSObject, value: AnyObject)).map { (opened($0.key), opened($0.value)) }
        }
        if stored.count == count { return stored }
        #endif
        return allKeys.map { ($0, object(forKey: $0) ?? NSNull()) }
    }
}

#if !canImport(ObjectiveC)
/// What an accessor would give for a stored object, unless that means bridging a collection.
private func opened(_ stored: Any) -> Any {
    switch stored {
    case is NSString, is NSNumber, is NSArray, is NSDictionary, is NSSet: stored
    // Only Foundation can open the box that it puts round a Swift value.
    default: NSArray(object: stored).object(at: 0)
    }
}
#endif
