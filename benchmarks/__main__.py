"""Our speed beside other libraries'. docs/performance.md explains the method."""

import os
import sys

if __name__ == "__main__":
    # These can pin the peers' BLAS to slower kernels, and are read when numpy is imported.
    for variable in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
        os.environ.pop(variable, None)
    from benchmarks.compare import main

    sys.exit(main())
