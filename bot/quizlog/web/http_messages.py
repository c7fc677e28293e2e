"""HTTP requests and responses, as the pages see them."""

from collections.abc import Mapping
from http import HTTPStatus
from io import BytesIO
from typing import Any, NamedTuple

import werkzeug


class Request(werkzeug.Request):
    """Werkzeug reads its query, cookies and form."""

    def __init__(
        self,
        method: str,
        host: str,
        target: str,
        headers: Mapping[str, str] = {},
        body: bytes = b"",
    ) -> None:
        """`target` is the path and the query, as sent."""
        self.host_header, self.target = host, target
        # Not decoded yet, since a name in it may hold a slash.
        self.raw_path, _, query = target.partition("?")
        given = {name.upper().replace("-", "_"): value for name, value in headers.items()}
        environ = {f"HTTP_{name}": value for name, value in given.items()} | {
            "REQUEST_METHOD": method,
            "QUERY_STRING": query.encode(errors="replace").decode("latin-1"),
            "CONTENT_TYPE": given.get("CONTENT_TYPE", ""),
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": BytesIO(body),
        }
        super().__init__(environ, populate_request=False)

    @property
    def parameters(self) -> dict[str, str]:
        """Without the empty ones, which a form sends too."""
        given = self.args.items(multi=True)
        return {name: value.strip() for name, value in given if value.strip()}


class Response(NamedTuple):
    """An HTTP response, before compression and the shared headers."""

    status: HTTPStatus
    content_type: str
    body: bytes
    caching: str = "no-store"
    headers: Mapping[str, str] = {}
    # Then it is not compressed, since its size would help to guess the secret.
    has_secret: bool = False


class View(NamedTuple):
    """A template's name and the values to render it with."""

    template: str
    values: dict[str, Any]
    status: HTTPStatus = HTTPStatus.OK
