"""Who holds a seat: a person's id, or the name of one of these computers."""

from paperpitch.bots.contract import LEVELS, Level

COMPUTERS: dict[str, Level] = {
    level if isinstance(level, str) else f"level{level}": level for level in LEVELS
}
