"""Fitting the weights by which the Paperball bots judge a position."""
