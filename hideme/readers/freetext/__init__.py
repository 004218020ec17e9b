"""Recognise messages and other running text, so that they are never taken for names."""
