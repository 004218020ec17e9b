"""People by name: the network, spellings, aliases, and the loading's notes."""
