"""A table's WebSocket, and the commands that it takes."""
