def board(ferry, car):
    ferry.check_weight(car)
    ferry.deck.append(car)
    ferry.count += 1
    ferry.log.write(car.plate)
    ring_bell(ferry)
    return ferry.count
