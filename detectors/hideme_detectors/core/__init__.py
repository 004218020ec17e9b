"""The graph, covers, seeds, and the interface that every detector shares."""
