"""The arcade: routes, sockets, templates and static files."""
