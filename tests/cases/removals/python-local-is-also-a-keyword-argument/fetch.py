def fetch(session, url, settings):
    headers = {"Accept": "text/csv"}
    timeout = 30
    log.debug("fetching %s", url)
    reply = session.get(url, headers=headers, timeout=timeout)
    reply.raise_for_status()
    return reply.text


def close(session):
    session.close()
