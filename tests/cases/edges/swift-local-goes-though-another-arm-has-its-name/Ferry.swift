func board(_ kind: Kind, name: String) -> Seat {
    switch kind {
    case .walker:
        announce("On foot")
        let ticket = Ticket(holder: name, deck: .upper)
        return assignSeat(ticket, nearWindow: true)
    case .driver:
        announce("By car")
        let ticket = Ticket(holder: name, deck: .lower)
        return assignSeat(ticket, nearWindow: false)
    }
}
