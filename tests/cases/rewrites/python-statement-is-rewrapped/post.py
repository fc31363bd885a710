def deliver(parcel, depot):
    depot.scan(parcel)
    depot.notify('sender', 'receiver',
                 'customs', 'driver')
    depot.count -= 1
    return parcel.route
