"""The inputs of the nets: which rows of a first layer to add up for a position.

A net sees the pitch turned so that the mover attacks north, and mirrored so that the ball is in the
west half. A dot's *wave* is the fewest turn ends on the way to it, so the mover can reach wave 0 in
this turn. A goal's *zone* is the dots from which a turn can score in it.
"""
