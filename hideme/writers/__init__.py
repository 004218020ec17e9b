"""Write graphs to files."""
