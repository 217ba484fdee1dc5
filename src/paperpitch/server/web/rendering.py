"""Templates, in each language."""

from collections.abc import Iterable
from functools import cache

from fastapi.responses import HTMLResponse
from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from markupsafe import Markup

from paperpitch import registry
from paperpitch.extras import extras_of
from paperpitch.i18n.catalogue import Language
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Game
from paperpitch.rules.options import Choice, Flag, value_to_text
from paperpitch.server.web.assets.files import address_of
from paperpitch.server.web.assets.head import Head
from paperpitch.server.web.caller import Caller
from paperpitch.server.web.middleware.headers import policy


def page(caller: Caller, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    head = Head(caller.language)
    text = (
        _environment(caller.language)
        .get_template(template)
        .render(context, visitor=caller, allows=caller.arcade.settings.allows, head=head)
    )
    headers = {
        "Cache-Control": "no-store",
        "Content-Security-Policy": policy(*head.inline_hashes),
        # The service worker tells our own error pages from a proxy's by this.
        "Paperpitch-Page": "1",
    }
    response = HTMLResponse(text, status, headers)
    caller.remember(response)
    return response


def picture(game: Game, moves: str | Iterable[tuple[int, str]], **options: object) -> Markup:
    """The position after some moves: words with spaces between, or (seat, move) pairs."""
    state = game.new(options)
    pairs = [(None, word) for word in moves.split()] if isinstance(moves, str) else moves
    for seat, move in pairs:
        state = state.play(move, seat)
    return Markup(state._repr_svg_())


@cache
def _cover(game: str) -> Markup:
    own = extras_of(game).cover
    return Markup(own()) if own else picture(registry.rules(game), "")


def _loader() -> BaseLoader:
    """A game's own templates have names that start with `games/NAME/`."""
    folders = {game: registry.path(game, "templates") for game in registry.names()}
    games = {game: FileSystemLoader(folder) for game, folder in folders.items() if folder}
    own = PackageLoader("paperpitch.server.web")
    return ChoiceLoader([own, PrefixLoader({"games": PrefixLoader(games)})])


@cache
def _environment(language: Language) -> Environment:
    def translated(message: Message) -> str:
        return message.translated(language.translations.gettext)

    environment = Environment(
        loader=_loader(),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: translated(value) if isinstance(value, Message) else value,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(language.translations, newstyle=True)  # type: ignore[attr-defined]
    environment.filters |= {"translated": translated, "spelled": value_to_text}
    environment.tests |= {
        "choice": lambda option: isinstance(option, Choice),
        "flag": lambda option: isinstance(option, Flag),
        "drawn": lambda option: getattr(option, "drawn", False),
    }
    environment.globals |= {
        "language": language.code,
        "static": address_of,
        "picture": picture,
        "cover": _cover,
        "extras_of": extras_of,
        "has_lesson": lambda game: bool(registry.manifest(game).lesson),
    }
    return environment
