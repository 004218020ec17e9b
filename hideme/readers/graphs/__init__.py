"""Formats that are made for graphs."""
