import csv
import time
import uuid

LIMIT = 50
FIELDS = ("id", "time")


def stamp(event):
    return time.time()


def write(rows, out):
    csv.writer(out).writerows([uuid.uuid4(), *row] for row in rows[:LIMIT])
