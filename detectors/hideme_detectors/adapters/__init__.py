"""Detectors written by others: cdlib's, and callers' own functions."""
