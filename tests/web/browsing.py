"""The real `quizlog web`, and tabs of Chromium on it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.servers.programs import PATIENCE_SECONDS, QUIZLOG, Program

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
POLL_MS = 2000

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@contextmanager
def serving(world):
    """Gives the world `address`, and `ids` with its first match of each game."""
    world.ids = {each.game: each.id for each in world.matches()}
    program = Program([*QUIZLOG, "web", "--port", "0"], world.folder / "web.log")
    try:
        program.wait_for("Serving")
        world.address = re.search(r"http://127.0.0.1:\d+", program.output)[0]
        yield world
    finally:
        status = program.stop()
        world.kill()
    assert (status, len(program.output.splitlines())) == (0, 1), program.output


@contextmanager
def tab(browser, site, may_fail_to_load=False, **options):
    """Fails on a script's error, a breach of the policy, a dialog or a request to elsewhere."""
    context = browser.new_context(base_url=site.address, **options)
    page, troubles = context.new_page(), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: troubles.append(message.text))
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith(site.address) or troubles.append(sent.url))
    yield page
    context.close()
    assert not [each for each in troubles if not (may_fail_to_load and "to load" in str(each))]


def await_news(page, locator):
    """Runs the page's installed clock from poll to poll, until the locator finds something."""
    for _ in range(PATIENCE_SECONDS * 20):
        if locator.count():
            return
        page.clock.run_for(POLL_MS)
        page.wait_for_timeout(50)
    raise AssertionError(f"no {locator}")
