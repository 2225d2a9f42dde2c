"""A tab with the workbench in it, and its controls."""

import re
from contextlib import contextmanager

from browser import watch

PATIENCE_MS = 45_000


@contextmanager
def tab(browser, server, locale="en-US"):
    """Leaving it asserts that no script failed, and that nothing else was asked for."""
    with browser.new_context(viewport={"width": 1366, "height": 680}, locale=locale) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        problems = watch(page, lambda url: url.startswith(server.address))
        page.goto(server.address)
        yield page
    # A browser also logs each refusal, and each request to a server that has stopped.
    unexpected = [one for one in problems if not re.search("status of 40[09]|net::ERR", one)]
    assert not unexpected, unexpected


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def term(page, label):
    return button(page.locator(".listing"), label)


def go(page, screen):
    page.locator(f'.tabs a[href="#{screen}"]').click()


def fill_dialog(page, text):
    page.locator("dialog input").fill(text)
    page.keyboard.press("Enter")
    page.locator("dialog").wait_for(state="detached")


def download(page, control, folder):
    with page.expect_download() as started:
        control.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
