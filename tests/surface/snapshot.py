"""The public surface as text, so that a break shows in a diff.

python -m tests.surface.snapshot    writes it again, after a change that was meant
"""

import dataclasses
import inspect
import json
import re
import tempfile
from importlib import import_module
from pathlib import Path

import typer

import paperpitch
from paperpitch import cli, registry
from paperpitch.i18n.catalogue import LOCALES, Languages
from paperpitch.services.arcade import Arcade
from paperpitch.services.limits import LIMITS
from paperpitch.store.database import engine_for
from paperpitch.web.addresses import Addresses
from paperpitch.web.app import create_app
from paperpitch.web.caller import Site
from paperpitch.web.commands import commands

FOLDER = Path(__file__).parent
_PACKAGE = Path(paperpitch.__file__).parent


def python_names():
    """Whatever a module lists in `__all__` is public."""
    lines = []
    for file in sorted(_PACKAGE.rglob("*.py")):
        if re.search(r"^__all__\b", file.read_text(encoding="utf-8"), re.MULTILINE):
            parts = file.relative_to(_PACKAGE.parent).with_suffix("").parts
            module = import_module(".".join(parts).removesuffix(".__init__"))
            for name in sorted(module.__all__):
                lines += _described(f"{module.__name__}.{name}", getattr(module, name))
    for game in registry.NAMES:
        for option in registry.rules(game).options:
            default = "derived" if callable(option.default) else repr(option.default)
            lines.append(f"option {game} {option.name}={default}: {option.allowed()}")
    return "\n".join(lines) + "\n"


def _described(name, thing):
    if not inspect.isclass(thing):
        return [name + (_signature(thing) if inspect.isfunction(thing) else "")]
    bases = [base.__name__ for base in thing.__mro__[1:-1] if base.__module__ == "builtins"]
    lines = [f"{name}: class" + "".join(f" < {base}" for base in bases)]
    fields = getattr(thing, "_fields", None)
    if dataclasses.is_dataclass(thing):
        fields = [field.name for field in dataclasses.fields(thing)]
    if fields:
        lines.append(f"{name} fields: {', '.join(fields)}")
    members = {}
    for owner in reversed(thing.__mro__):
        if owner.__module__.startswith("paperpitch"):
            members |= dict.fromkeys(vars(owner).get("__annotations__", ())) | vars(owner)
    for member, value in sorted(members.items()):
        built_by_hand = member == "__init__" and not fields and inspect.isfunction(value)
        if built_by_hand or not (member.startswith("_") or member in (fields or ())):
            lines += _described(f"{name}.{member}", getattr(value, "__func__", value))
    return lines


def _signature(function):
    """Without annotations, whose spelling changes with the version of Python or NumPy."""
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return re.sub(r" at 0x\w+", "", str(inspect.Signature(bare)))


def command_line():
    lines = []
    for name, command in sorted(typer.main.get_command(cli.app).commands.items()):
        for parameter in command.params:
            words = [name, "/".join([*parameter.opts, *parameter.secondary_opts])]
            choices = getattr(parameter.type, "choices", None)
            words += ["|".join(map(str, choices))] if choices else []
            words += ["required"] * parameter.required
            words += ["repeatable"] * (parameter.multiple or parameter.nargs == -1)
            words += [f"${parameter.envvar}"] if parameter.envvar else []
            lines.append(" ".join(words))
    lines += [f"serve --limit {name}=N" for name in sorted(LIMITS)]
    return "\n".join(lines) + "\n"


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
        wording = ("description", "summary", "title", "operationId")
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
