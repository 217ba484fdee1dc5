"""The public surface as text, so that a break shows in a diff.

python -m tests.surface.snapshot    writes it again, after a change that was meant
"""

import enum
import inspect
import itertools
import json
import re
import tempfile
import typing
from importlib import import_module
from pathlib import Path

import typer

import paperpitch
import paperpitch.envs
from paperpitch import cli, registry
from paperpitch.i18n.catalogue import LOCALES, Languages
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.runtime.limits import LIMITS
from paperpitch.server.store.database import engine_for
from paperpitch.server.web.addresses import Addresses
from paperpitch.server.web.app import create_app
from paperpitch.server.web.caller import Site
from paperpitch.server.web.sockets.commands import commands

FOLDER = Path(__file__).parent
_PACKAGE = Path(paperpitch.__file__).parent


_INTERNAL = {
    "Choice": "allowed allows checked",
    "Flag": "allowed allows checked",
    "Game": "new",
    "Message": "id translated values",
    "Number": "allowed allows checked",
    "Options": "as_dict",
    "Encoding": "advance chance check_alike games_from longest restart show state_of steps"
    " together",
    "State": "animation keys_before mover opening_key restore sealed secret seen_by"
    " stored_result watch_seconds",
    # These follow their libraries' conventions, which the libraries' own tests hold.
    "AgainstBot": "metadata render reset step",
    "BatchEnv": "metadata reset step",
    "SpielState": "current_player is_terminal returns",
}
"""What a public class has for the rest of the package, and does not promise."""
_GIVEN_BY_EACH_GAME = {"State": "options outcome score to_move turns"}
_MADE_BY_USERS = ("AgainstBot", "Batch", "Note", "Record", "Variation")
"""Only these constructors are promised, and those of tuples."""


def public_names():
    """Whatever a module lists in `__all__`, by its full name."""
    for file in sorted(_PACKAGE.rglob("*.py")):
        if re.search(r"^__all__\b", file.read_text(encoding="utf-8"), re.MULTILINE):
            parts = file.relative_to(_PACKAGE.parent).with_suffix("").parts
            module = import_module(".".join(parts).removesuffix(".__init__"))
            for name in sorted(module.__all__):
                yield f"{module.__name__}.{name}", getattr(module, name)


def public_members(kind):
    """Each by name, with its value if the class holds one."""
    members = dict.fromkeys(_GIVEN_BY_EACH_GAME.get(kind.__name__, "").split())
    for owner in reversed(kind.__mro__):
        if owner.__module__.startswith("paperpitch"):
            members |= dict.fromkeys(inspect.get_annotations(owner)) | vars(owner)
    internal = _INTERNAL.get(kind.__name__, "").split()
    return {
        name: value
        for name, value in sorted(members.items())
        if not name.startswith("_") and name not in internal
    }


def python_names():
    lines = [line for name, thing in public_names() for line in _described(name, thing)]
    for game in registry.names():
        for option in registry.rules(game).options:
            default = "derived" if callable(option.default) else repr(option.default)
            lines.append(f"option {game} {option.name}={default}: {option.allowed()}")
        arrays = paperpitch.envs.encoding(game)
        shapes = f"{arrays.low.dtype}{arrays.low.shape}, {arrays.action_shape or arrays.actions}"
        lines.append(f"environment {game}-v{arrays.version}: {shapes}")
    return "\n".join(lines) + "\n"


def _described(name, thing):
    if not inspect.isclass(thing):
        return [name + (_signature(thing) if inspect.isfunction(thing) else "")]
    base = next((kind for kind in (tuple, ValueError) if issubclass(thing, kind)), None)
    made = _signature(thing) if base is tuple or thing.__name__ in _MADE_BY_USERS else ""
    lines = [f"{name}{made}: {base.__name__ if base else 'class'}"]
    for member, value in public_members(thing).items():
        lines += _described(f"{name}.{member}", value)
    return lines


def _signature(function):
    """Without annotations, whose spelling changes with the version of Python or NumPy."""
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return str(inspect.Signature(bare))


def commands_by_name():
    group = typer.main.get_command(cli.app)
    return {"paperpitch": group, **dict(sorted(group.commands.items()))}


def command_line():
    """An argument is promised by its place, and not by the name that the code gives it."""
    lines = []
    for name, command in commands_by_name().items():
        hints, places = typing.get_type_hints(command.callback), itertools.count(1)
        for parameter in command.params:
            spellings = [*parameter.opts, *parameter.secondary_opts]
            is_flag = spellings[0].startswith("-")
            words = [name, "/".join(spellings) if is_flag else f"argument {next(places)}"]
            words += filter(None, ["|".join(_choices(hints.get(parameter.name)))])
            words += ["required"] * parameter.required
            words += ["repeatable"] * (parameter.multiple or parameter.nargs == -1)
            if parameter.default is not None and parameter.default is not False:
                words.append(f"default={parameter.default}")
            words += [f"${parameter.envvar}"] if parameter.envvar else []
            lines.append(" ".join(words))
    lines += [f"serve --limit {name}=N" for name in sorted(LIMITS)]
    return "\n".join(lines) + "\n"


def _choices(hint):
    if isinstance(hint, enum.EnumType):
        return [str(member.value) for member in hint]
    if typing.get_origin(hint) is typing.Literal:
        return list(typing.get_args(hint))
    return [choice for inner in typing.get_args(hint) for choice in _choices(inner)]


def openapi():
    with tempfile.TemporaryDirectory() as folder:
        arcade = Arcade(engine_for(f"{folder}/games.db", create=True))
        app = create_app(Site(arcade, Languages(LOCALES), Addresses()), warm_up=False)
    return _as_json(app.openapi())


def socket_commands():
    return _as_json({name: made.model.model_json_schema() for name, made in commands().items()})


def _as_json(schema):
    """Without its wording, which may change freely."""

    def unworded(pairs):
        wording = ("description", "summary", "title")
        return {key: value for key, value in pairs if not (key in wording and type(value) is str)}

    bare = json.loads(json.dumps(schema), object_pairs_hook=unworded)
    return json.dumps(bare, indent=1, sort_keys=True) + "\n"


PARTS = {
    "python.txt": python_names,
    "commands.txt": command_line,
    "openapi.json": openapi,
    "socket.json": socket_commands,
}

if __name__ == "__main__":
    for file_name, part in PARTS.items():
        (FOLDER / file_name).write_text(part(), encoding="utf-8", newline="\n")
