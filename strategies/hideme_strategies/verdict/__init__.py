"""Judge a finished plan by whole runs on seeds that no search saw."""
