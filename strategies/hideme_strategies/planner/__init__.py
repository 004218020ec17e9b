"""From a problem to a verified plan: the search, the verdict and the explanation, in turn."""
