"""Training the value net of Paper Soccer."""
