"""A table as a pure state machine. Time and chance are passed in."""
