"""The middle floor: the hiding problem, its scores, the verifier and the planners."""
