import csv
import json
import sys


def dump(rows):
    out = sys.stdout
    csv.writer(out).writerows(rows)


def load(text):
    return json.loads(text)
