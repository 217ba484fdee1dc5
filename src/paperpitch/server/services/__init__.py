"""What the server does, one module a use. Nothing here knows of HTTP."""
