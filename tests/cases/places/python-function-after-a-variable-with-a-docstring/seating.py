MAX_GUESTS = 8
"""The most people at one table."""


def fits(party):
    return party.size <= MAX_GUESTS
