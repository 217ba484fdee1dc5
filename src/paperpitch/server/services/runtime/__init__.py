"""What the services run on: worker processes, pub-sub, background tasks and rate limits."""
