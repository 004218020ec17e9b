"""A module for each community detector."""
