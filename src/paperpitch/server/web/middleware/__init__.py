"""The ASGI layers that every request and socket passes through."""
