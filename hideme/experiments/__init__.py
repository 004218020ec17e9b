"""Scripted comparisons for researchers."""
