"""The files in static/, read once. A request picks among them and never names a path."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Asset(NamedTuple):
    """A static file and its content type."""

    content_type: str
    body: bytes


@cache
def by_name() -> dict[str, Asset]:
    return {
        each.name: Asset(_TYPES[suffix], each.read_bytes())
        for each in files("quizlog.web").joinpath("static").iterdir()
        if (suffix := PurePath(each.name).suffix) in _TYPES
    }


@cache
def link(name: str) -> str:
    """The URL changes with the file's content, so browsers can cache it for good."""
    return f"static/{name}?v={sha256(by_name()[name].body).hexdigest()[:8]}"
