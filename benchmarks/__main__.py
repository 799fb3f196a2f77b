"""Our speed beside other libraries'. docs/performance.md explains the method."""

import os
import sys

from knn_desktop.storage.kernel_cache import use_kernel_cache

if __name__ == "__main__":
    use_kernel_cache()
    if "--avx2" in sys.argv:
        os.environ |= {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}
        os.environ["FAISS_SIMD_LEVEL"] = "AVX2"
    # These can pin the peers' BLAS to slower kernels, and are read when numpy is imported.
    for variable in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
        os.environ.pop(variable, None)
    import numpy  # noqa: F401
    from threadpoolctl import threadpool_info

    # FAISS's older OpenBLAS takes a processor that it does not know for one without AVX.
    for library in threadpool_info():
        if library["internal_api"] == "openblas":
            os.environ["OPENBLAS_CORETYPE"] = library["architecture"]
    from sklearn.neighbors import KNeighborsClassifier

    # scikit-learn lists the BLAS libraries at first use. If FAISS's is among them, limiting that
    # one also holds scikit-learn itself to one thread.
    KNeighborsClassifier(1, algorithm="brute").fit([[0.0], [1.0]], [0, 1]).predict([[0.0]])
    from benchmarks.compare import main

    sys.exit(main())
