"""How people play on the 8×10 pitch, learned from their rated games.

One net gives the chance of each next step, which makes a list of likely turns. A second weighs
those by what a short search says of them, since people see some of what follows.
"""
