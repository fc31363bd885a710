import os
import shutil
import sys


def ring():
    sys.stdout.write(os.linesep)
