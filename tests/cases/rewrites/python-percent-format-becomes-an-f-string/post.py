def deliver(parcel, depot):
    depot.scan(parcel)
    print("parcel %s left depot %s" % (parcel.code, depot.town))
    depot.count -= 1
    return parcel.route
