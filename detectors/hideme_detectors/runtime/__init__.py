"""Compiling kernels, and running work on other threads and processes."""
