"""What the rules raise."""

from paperpitch.i18n.message import ExplainedError


class IllegalMove(ExplainedError):
    """The move is malformed, out of turn or against the rules."""


class InvalidOptions(ExplainedError):
    """A game, an option or a bot's setting is unknown or out of range."""


class BadPosition(ExplainedError):
    """A position's text is malformed, or describes what cannot happen in the game."""
