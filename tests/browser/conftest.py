import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.visitor import DESKTOP, Visitor
from tests.web.cardroom import Cardroom

expect.set_options(timeout=20_000)


def give_up(reason):
    (pytest.fail if os.getenv("CI") else pytest.skip)(reason)


# Playwright holds an event loop for as long as it runs, so it must stop before other packages' tests start.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        if browser is None:
            give_up(
                f"No Chromium or Chrome. Install one with: {sys.executable} -m playwright install chromium"
            )
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def room(browser, tmp_path_factory):
    with Cardroom(tmp_path_factory.mktemp("room")) as room:
        yield room


@pytest.fixture
def visit(browser):
    """Opens a link in a new browser profile. Any script error or blocked resource fails the test."""
    visitors = []

    def visit(link, size=DESKTOP, *, client=None, **options):
        visitors.append(Visitor(browser, link, size, client, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture(scope="package")
def axe():
    source = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
    if not source.exists():
        give_up("axe-core is missing. Install it with: npm install")
    return source.read_text(encoding="utf-8")
