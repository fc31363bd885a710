MAX_GUESTS = 8
"""The most people at one table."""

OPENING_HOUR = 17
"""When the kitchen starts."""


def fits(party):
    return party.size <= MAX_GUESTS
