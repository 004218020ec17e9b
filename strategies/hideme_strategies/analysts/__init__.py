"""Those who try to put me in the group, and what each of their runs shows."""
