"""Split lines of text into the cells of a table."""
