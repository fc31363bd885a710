def save(item, cache):
    cache.put(item.key, item)


def load(key, db):
    row = db.find(key)
    cache_warmup(row)
    return row.value
