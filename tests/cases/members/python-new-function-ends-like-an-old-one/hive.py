def weigh(hive):
    frames = hive.open()
    return sorted(frames, key=by_weight)


def close(hive):
    hive.lid.shut()


def smoke(hive):
    hive.smoker.puff()
