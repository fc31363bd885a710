import Foundation

struct Route {
    var stops: [Stop]

    func distance(from stop: Stop) -> Double {
        stops.first?.distance(to: stop) ?? 0
    }

    func distance(to stop: Stop) -> Double {
        stops.last?.distance(to: stop) ?? 0
    }

    func icon(for mode: Mode) -> String {
        switch mode {
        case .walk:
            return "figure.walk"
        case .bus:
            return "bus"
        }
    }
}
