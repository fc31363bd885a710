def sync(folders, log):
    copied = 0
    for folder in folders:
        copied += folder.copy()
        log.info("copied %s", folder.name)
    log.flush()
    return copied
