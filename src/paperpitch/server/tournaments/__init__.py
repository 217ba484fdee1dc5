"""A tournament that an organiser runs. Nothing here does I/O; time and chance are passed in."""
