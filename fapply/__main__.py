import sys

from fapply.cli import main

if __name__ == "__main__":  # The server's worker processes import this file too.
    sys.exit(main())
