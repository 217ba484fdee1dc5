"""The rules again, compiled, for searches and environments. Tests hold them against `rules`."""
