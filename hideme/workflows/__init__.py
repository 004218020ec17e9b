"""The jobs that the API offers. Each turns names into nodes, works, and turns them back."""
