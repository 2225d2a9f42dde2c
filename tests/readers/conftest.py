import pytest

from semnet.options.reading import ReadOptions
from semnet.readers import open_corpus


@pytest.fixture
def write(tmp_path):
    """Save text or bytes under a relative name."""

    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def corpus():
    def corpus(source, output=None, need_text=False, ignored=(), named=(), **options):
        names = options.get("keyword_field") or ()
        options["keyword_field"] = (names,) if isinstance(names, str) else names
        more = {"output": output, "need_text": need_text, "ignored": ignored, "named": named}
        return open_corpus(source, ReadOptions(**options), **more)

    return corpus


@pytest.fixture
def read(corpus):
    return lambda source, **options: list(corpus(source, **options).documents())


@pytest.fixture
def texts(read):
    return lambda source, **options: [document.text for document in read(source, **options)]


@pytest.fixture
def keywords(read):
    return lambda source, **options: [document.keywords for document in read(source, **options)]
