def on_create(event, db):
    row = parse(event)
    db.save(row)
    db.commit()
    return row.id


def on_update(event, db):
    row = parse(event)
    db.save(row)
    db.commit()
    return row.version
