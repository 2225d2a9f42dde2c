import pytest
from browser import chromium
from workbench_page import PATIENCE_MS
from workbench_server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("workbench")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS)
    yield expect
    expect.set_options(timeout=None)
