"""Finds what the modules of a package declare, so that a new one needs no entry in a list."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any


def gather(package: ModuleType, attribute: str) -> list[Any]:
    """That attribute of each module, in the order of their names."""
    names = sorted(module.name for module in iter_modules(package.__path__))
    return [getattr(import_module(f"{package.__name__}.{name}"), attribute) for name in names]
