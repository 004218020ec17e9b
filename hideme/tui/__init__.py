"""The full-screen interface. It uses `hideme.api` alone."""
