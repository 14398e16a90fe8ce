"""python -m kmeans_trace"""

import sys

from .shell.main import main

if __name__ == "__main__":
    sys.exit(main())
