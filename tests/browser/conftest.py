from contextlib import ExitStack

import newsroom
import pytest
from playwright.sync_api import expect, sync_playwright
from report_support import program

from et_sql import Engine

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def news(tmp_path_factory):
    """The report of `newsroom`."""
    with Engine() as engine:
        newsroom.fill(engine)
        return engine.report(
            tmp_path_factory.mktemp("page") / "news.html", by="party", topic="fire OR inquiry"
        )


@pytest.fixture
def visit(browser, news):
    """Opens pages, which must report no error and ask for nothing but their own file."""
    files, requests, errors = set(), set(), []

    def visit(state="", file=news, is_ready=True, **options):
        context = contexts.enter_context(
            browser.new_context(timezone_id="Pacific/Auckland", offline=True, **options)
        )
        page = context.new_page()
        context.on("request", lambda request: requests.add(request.url.partition("#")[0]))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        files.add(file.as_uri())
        page.goto(file.as_uri() + state)
        if is_ready:
            page.locator("#volume svg").wait_for()
        return page

    with ExitStack() as contexts:
        yield visit
    assert (requests, errors) == (files, [])


@pytest.fixture
def page(visit):
    return visit()
