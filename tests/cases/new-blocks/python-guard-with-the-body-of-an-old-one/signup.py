def register(form, db):
    form.trim()
    if not form.name:
        log.warning("rejected a form")
        return None
    if db.is_full():
        return None
    return db.insert(form)
