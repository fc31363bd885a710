def seal(crate, expected):
    crate.wipe()
    log.info("sealing the crate for the cellar", crate.name)
    crate.lid.close()
    return crate.label()
