"""Training the net of Paperball."""
