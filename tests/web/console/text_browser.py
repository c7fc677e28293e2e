"""A browser without a socket: it keeps cookies, follows links and sends forms as they stand."""

import re
from html import unescape
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urljoin

from quizlog.web.http_messages import Request


class _Controls(HTMLParser):
    """The links and buttons of a page, by their label or text."""

    def __init__(self, html):
        super().__init__()
        self.found, self.forms = [], {}
        self._form = self._open = self._select = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._form = given | {"fields": {}}
            self.forms[given.get("id")] = self._form
        elif tag in ("a", "button", "option"):
            self._open = given | {"tag": tag, "text": "", "in": self._form}
        elif "disabled" in given or not (self._form and given.get("name")):
            self._select = None
        elif tag == "select":
            self._select = given["name"]
        elif given.get("type") != "checkbox" or "checked" in given:
            self._form["fields"][given["name"]] = given.get("value", "on" * ("checked" in given))

    def handle_data(self, text):
        if self._open:
            self._open["text"] += text

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif self._open and tag == self._open["tag"]:
            closed, self._open = self._open, None
            if tag != "option":
                self.found.append(closed)
            elif self._select and "selected" in closed:
                self._form["fields"][self._select] = closed["text"]


class Browser:
    def __init__(self, site, headers=()):
        self.site, self.headers, self.cookies = site, dict(headers), {}
        self.address = self.response = None

    @property
    def status(self):
        return self.response.status

    @property
    def html(self):
        return self.response.body.decode()

    @property
    def text(self):
        return " ".join(
            unescape(re.sub(r"</?(?:b|q|a|code)\b[^>]*>|(<[^>]*>)", _gap, self.html)).split()
        )

    @property
    def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', self.html)[1]

    def send(self, method, address, fields=(), **headers):
        """One request, with no redirect followed."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {
            "Cookie": cookies,
            "Content-Type": "application/x-www-form-urlencoded",
            **headers,
        }
        body = urlencode(fields).encode()
        request = Request(method, "localhost", address, self.headers | headers, body)
        self.address, self.response = address, self.site.respond(request)
        for name, cookie in SimpleCookie(self.response.headers.get("Set-Cookie", "")).items():
            self.cookies[name] = cookie.value
        return self

    def open(self, address):
        return self.send("GET", address)

    def labels(self):
        return [
            each.get("aria-label") or each["text"].strip() for each in _Controls(self.html).found
        ]

    def press(self, label, fields=(), **more):
        """The first link or button of that name, with these fields of its form filled in."""
        controls = _Controls(self.html)
        named = (e for e in controls.found if label in (e.get("aria-label"), e["text"].strip()))
        control = next(named, None)
        assert control, f"no {label!r} in: {self.text}"
        if control["tag"] == "a":
            return self.open(urljoin(self.address, control["href"]))
        form = controls.forms[control["form"]] if "form" in control else control["in"]
        own = {control["name"]: control["value"]} if "name" in control else {}
        filled = form["fields"] | dict(fields) | more | own
        self.send("POST", urljoin(self.address, form.get("action", "")), filled)
        if self.status == 303:
            self.open(urljoin(self.address, self.response.headers["Location"]))
        return self

    def log_in(self, link):
        return self.open("/login").press("Log in", link=link)


def _gap(found):
    return " " if found[1] else ""
