"""What a report says beside the verdict: the ladder, stress tests and obstacles."""
