import os
from shutil import copy
import sys
import time
import zlib


def save(path):
    copy(path, os.curdir)
