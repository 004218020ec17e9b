"""Strategies that look for a plan, and the trials with which they test candidates."""
