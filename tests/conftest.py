import os
from pathlib import Path

import pytest

from semnet.messages import as_flag, naming_options

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session", autouse=True)
def options_as_flags():
    """Tests name an option as the manual does. test_messages.py has the other wordings."""
    with naming_options(as_flag):
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder that holds data/ and expected/, which are not part of the repository."""
    folder = Path(os.environ.get("SEMNET_TEST_DATA") or ROOT.parent / "shared")
    if folder.name == "data" and not (folder / "data").is_dir():
        folder = folder.parent
    if not (folder / "data" / "texts").is_dir():
        reason = "the reference data is absent: set SEMNET_TEST_DATA to its folder"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return folder


@pytest.fixture(scope="session")
def inputs():
    """Small files as users bring them, each of a kind that is easily misread."""
    return ROOT / "tests" / "inputs"
