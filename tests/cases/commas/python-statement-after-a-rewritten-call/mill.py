def grind(mill, sack):
    mill.run(
        sack.grain,
        mill.speed,
    )
    with mill.lock:
        mill.rest()
        mill.sweep()
    return mill.flour
