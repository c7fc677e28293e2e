import pytest
from playwright.sync_api import sync_playwright

from tests.servers.daemons import installed
from tests.web.browsing import OFFLINE, tab
from tests.web.visitor import Visitor


@pytest.fixture
def visitor(tmp_path):
    """Asks the site directly, with no socket: `visitor(public=True).json("/api/matches")`."""
    return lambda **options: Visitor(tmp_path, **options)


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright's event loop occupies the thread until it stops."""
    chromium = installed("chromium", "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser, site):
    """A tab on the module's own `site`."""
    with tab(browser, site) as page:
        yield page
