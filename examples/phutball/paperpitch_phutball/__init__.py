"""Philosopher's Football, a game by John Conway."""

from paperpitch.game import Manifest

MANIFEST = Manifest(package=__name__, rules="rules", drawing="drawing")
