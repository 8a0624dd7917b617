"""How kernels are compiled with Numba, and where the compiled code is kept."""
