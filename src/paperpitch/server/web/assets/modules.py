"""The graph of ES modules under a page's scripts."""

import re
from functools import cache
from typing import NamedTuple

from paperpitch.server.web.assets.files import ROOT, address_of, assets, resolved

OF_THE_GAME = {"game-board": "board.js", "game-editor": "editor.js"}
"""What a script imports to get the board, or the editor, of its page's game."""

_IMPORT = re.compile(r'^(?:import|(?:import|export)\b[^;"]*?\bfrom) "([^"]+)"', re.MULTILINE)
_LATER = re.compile(r'\bimport(?:\.meta\.resolve)?\("([^"]+)"\)')


class Graph(NamedTuple):
    at_once: tuple[str, ...]
    """The modules that the scripts need before they run, those of the first script first."""
    names: frozenset[str]
    """Those, and the files that are asked for later."""
    import_map: dict[str, str]


@cache
def graph_of(scripts: tuple[str, ...], game: str | None) -> Graph:
    own = {alias: f"games/{game}/{file}" for alias, file in OF_THE_GAME.items()}

    def reach(name: str, patterns: list[re.Pattern[str]], found: dict[str, None]) -> None:
        if name in found or name not in assets():
            return
        found[name] = None
        text = assets()[name].content.decode() if name.endswith(".js") else ""
        for reference in (one for pattern in patterns for one in pattern.findall(text)):
            reach(own.get(reference) or resolved(reference, name), patterns, found)

    at_once: dict[str, None] = {}
    every: dict[str, None] = {}
    for script in scripts:
        reach(script, [_IMPORT], at_once)
        reach(script, [_IMPORT, _LATER], every)
    import_map = {ROOT + name: address_of(name) for name in every}
    import_map |= {alias: address_of(name) for alias, name in own.items() if name in every}
    return Graph(tuple(at_once), frozenset(every), import_map)
