from os.path import basename
import sys
from os.path import dirname


def split(path):
    print(dirname(path), basename(path), file=sys.stderr)
