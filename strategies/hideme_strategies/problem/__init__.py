"""Who hides from whom, what they can do about it, and what that costs."""
