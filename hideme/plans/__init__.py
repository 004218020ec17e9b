"""A plan by name, and its file."""
