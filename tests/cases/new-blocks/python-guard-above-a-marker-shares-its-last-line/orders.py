def ship(order, depot):
    order.refresh()
    if not order.paid:
        order.remind()
        return False
    if order.cancelled:
        return False
    return depot.send(order)
