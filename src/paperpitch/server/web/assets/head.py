"""Collects the scripts and styles that a page's templates ask for, and writes its head."""

import base64
import hashlib
from functools import cache
from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from paperpitch.i18n.catalogue import Language
from paperpitch.server.web.assets.files import address_of, assets, joined_styles
from paperpitch.server.web.assets.modules import graph_of

_GUARD = "js/guard.js"
_COMPACT = {"separators": (",", ":"), "ensure_ascii": False}


class Head:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._styles: dict[str, None] = {}
        self._scripts: dict[str, None] = {}
        self.inline_hashes: list[str] = []
        """For the page's Content-Security-Policy."""

    def style(self, name: str) -> str:
        self._styles[name] = None
        return ""

    def script(self, name: str) -> str:
        """Scripts are fetched and run in the order in which they are asked for."""
        self._scripts[name] = None
        return ""

    def guard(self) -> Markup:
        code = _guard()
        self.inline_hashes.append(_hash_of(code))
        return Markup(code)

    def tags(self, game: str | None) -> Markup:
        sheet = Markup('<link rel="stylesheet" href="{}">').format(styles_address(*self._styles))
        if not self._scripts:
            return sheet
        scripts = _script_tags(tuple(self._scripts), game, self._language)
        self.inline_hashes.append(scripts.import_map_hash)
        return sheet + scripts.html


def styles_address(*names: str) -> str:
    """It lists the sheets, so that any process of the same version can answer it."""
    return f"{joined_styles(names).address}?of={','.join(names)}"


class _Scripts(NamedTuple):
    html: Markup
    import_map_hash: str


@cache
def _script_tags(scripts: tuple[str, ...], game: str | None, language: Language) -> _Scripts:
    graph = graph_of(scripts, game)
    import_map = htmlsafe_json_dumps({"imports": graph.import_map}, **_COMPACT)  # type: ignore[arg-type]
    words = htmlsafe_json_dumps(language.for_scripts(_sources(graph.names, game)), **_COMPACT)  # type: ignore[arg-type]
    tags = [
        Markup('<script type="importmap">{}</script>').format(import_map),
        *(
            Markup('<link rel="modulepreload" href="{}">').format(address_of(name))
            for name in graph.at_once
        ),
        *(
            Markup('<script type="module" src="{}"></script>').format(address_of(name))
            for name in scripts
        ),
        Markup('<script type="application/json" id="words">{}</script>').format(words),
    ]
    return _Scripts(Markup("\n").join(tags), _hash_of(import_map))


def _sources(names: frozenset[str], game: str | None) -> tuple[str, ...]:
    """The modules as a catalogue names them. A game's view may name any message of its rules."""
    own = [f"server/web/static/{name}" for name in names]
    boards = [f"game/{game}/static/{name.removeprefix(f'games/{game}/')}" for name in names]
    return (*own, *boards, f"game/{game}/rules/", "server/web/static/plain-board/")


@cache
def _guard() -> str:
    return " ".join(
        line.strip() for line in assets()[_GUARD].content.decode().split("\n") if line.strip()
    )


def _hash_of(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
