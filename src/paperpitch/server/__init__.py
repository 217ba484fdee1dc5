"""The arcade. Only the commands import it; the library and the games never do."""
