"""Who holds a seat: a person's id, or the name of one of these computers."""

from paperpitch import registry
from paperpitch.bots.contract import LEVELS, Level
from paperpitch.bots.levels import name_of
from paperpitch.bots.people import people_of

_RATINGS = {
    rating
    for game in registry.having("people")
    if (people := people_of(game))
    for rating in people.OPPONENTS
}
COMPUTERS: dict[str, Level] = {
    name_of(level): level for level in (*LEVELS, *(f"rating{one}" for one in sorted(_RATINGS)))
}
