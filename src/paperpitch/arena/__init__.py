"""Matches between bots, their statistics, and the protocols of outside bots."""
