"""Work out what a table means, whichever file it came from. Start at `inference.read_grid`."""
