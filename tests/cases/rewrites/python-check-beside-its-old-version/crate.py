def seal(crate, expected):
    crate.wipe()
    if len(crate.bottles) != expected:
        raise Mismatch(crate.name, expected)
    crate.lid.close()
    return crate.label()
