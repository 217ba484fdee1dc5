"""The server's addresses. Each module here, unless its name starts with `_`, has a `router`."""

import pkgutil
from importlib import import_module

from fastapi import APIRouter

READ = ["GET", "HEAD"]
"""A page's methods. Chat apps and monitors ask with HEAD."""


def routers() -> list[APIRouter]:
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    # Routes are tried in order, and these are asked for most.
    names.sort(key=lambda name: name != "tables")
    return [import_module(f"{__name__}.{name}").router for name in names if name[0] != "_"]
