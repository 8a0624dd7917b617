"""The rules: dealing, betting and pots as kernels, and `Hand`, `View` and events over them."""
