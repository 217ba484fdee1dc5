"""A bot account's client: it waits in a server's lobby, and plays the tables that it is given."""
