"""Training the net of Long Line."""
