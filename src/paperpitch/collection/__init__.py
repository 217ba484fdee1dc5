"""Many games at once: choosing among them, exploring their openings, and learning from them."""

from paperpitch.collection.explorer import Explorer
from paperpitch.collection.facts import Facts, facts_of
from paperpitch.collection.filtering import Filter
from paperpitch.collection.mirroring import mirrored
from paperpitch.collection.tallies import Continuation

__all__ = ["Continuation", "Explorer", "Facts", "Filter", "facts_of", "mirrored"]
