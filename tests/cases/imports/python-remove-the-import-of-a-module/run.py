import glob
import shutil
import sys


def main():
    shutil.copy(sys.argv[1], sys.argv[2])
    return 0
