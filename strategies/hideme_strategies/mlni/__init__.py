"""MLNI's model: my probability of belonging to each community, and the rankings that it gives."""
