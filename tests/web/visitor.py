import json
import re
from datetime import datetime
from html import unescape
from urllib.parse import urldefrag, urljoin

from quizlog.web.access import Access
from quizlog.web.http_messages import Request
from quizlog.web.site import Site
from tests.support.world import EPOCH

CONFIG = """
[networks.home]
host = "irc.test"
channels = ["#Games", "#staff"]
sasl = { account = "quiz", password_env = "NOT_SET_FOR_THE_WEB" }
overrides."#games" = { public = true, web_url = "https://quiz.example.net" }
"""


class Visitor:
    def __init__(self, folder, logs=("quizlog.db",), config=CONFIG, now=None, **options):
        self.config = folder / "quizlog.toml" if config else None
        if config:
            self.config.write_text(config)
        access = Access(tuple(folder / log for log in logs), config=self.config, **options)
        self.site = Site(access, now or (lambda zone: datetime.fromtimestamp(EPOCH + 3600, zone)))

    def ask(self, target, host="127.0.0.1:8040", method="GET"):
        return self.site.respond(Request(method, host, target))

    def page(self, target, status=200):
        response = self.ask(target)
        assert response.status == status, target
        return response.body.decode()

    def text(self, target, status=200):
        return " ".join(unescape(re.sub(r"<[^>]*>", "", self.page(target, status))).split())

    def json(self, target, status=200):
        return json.loads(self.page(target, status))

    def crawl(self, *starts):
        """Every page that links lead to, each of which must be there. Steps are left out."""
        found, waiting = {}, list(starts)
        while waiting:
            if (target := waiting.pop()) not in found:
                found[target] = self.page(target)
                for link in re.findall(r'(?:href|src|data-live)="([^"]*)"', found[target]):
                    if "?at=" not in link:
                        waiting.append(urldefrag(urljoin(target, unescape(link))).url)
        return found
