import Foundation

/// Answers one HTTP request on the loopback interface, with a body that it sends in pieces.
/// - Returns: The address to ask.
package func serveOnce(_ body: String, status: Int = 200, pieceSize: Int = 40) throws -> URL {
    #if canImport(Glibc)
    let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
    let listener = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    var (address, size) = (sockaddr_in(), socklen_t(MemoryLayout<sockaddr_in>.size))
    (address.sin_family, address.sin_addr.s_addr) = (sa_family_t(AF_INET), inet_addr("127.0.0.1"))
    let isListening = withUnsafeMutablePointer(to: &address) { address in
        address.withMemoryRebound(to: sockaddr.self, capacity: 1) {
            bind(listener, $0, size) == 0 && listen(listener, 1) == 0 && getsockname(listener, $0, &size) == 0
        }
    }
    guard isListening, let url = URL(string: "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))/") else {
        throw POSIXError(.EADDRNOTAVAIL)
    }
    Thread.detachNewThread {
        let connection = accept(listener, nil, nil)
        defer { _ = (close(connection), close(listener)) }
        var request = [UInt8](repeating: 0, count: 1 << 16)
        _ = read(connection, &request, request.count)
        let head =
            "HTTP/1.1 \(status) X\r\nContent-Type: text/event-stream\r\nContent-Length: \(body.utf8.count)\r\n\r\n"
        let bytes = Array((head + body).utf8)
        for start in stride(from: 0, to: bytes.count, by: pieceSize) {
            let piece = Array(bytes[start...].prefix(pieceSize))
            _ = send(connection, piece, piece.count, Int32(MSG_NOSIGNAL))
            usleep(300)
        }
    }
    return url
}
