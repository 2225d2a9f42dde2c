"""Sources that are easily given by mistake get the remedy."""

import pytest

import semnet


def test_names_of_files_are_not_analysed_as_texts(write):
    names = [str(write(name, "Cats chase mice.")) for name in ("a.txt", "b.txt")]
    with pytest.raises(semnet.SemnetError, match="names of files"):
        semnet.read(names)
    assert len(semnet.read(*names)) == len(semnet.read([names[0], "no such.txt"])) == 2


@pytest.mark.parametrize(
    ("stream", "remedy"), [("WordDocument", "as .docx"), ("PowerPoint Document", "as .pptx")]
)
def test_an_old_office_file_is_not_called_a_damaged_workbook(write, read, stream, remedy):
    data = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(1016) + stream.encode("utf-16-le")
    with pytest.raises(semnet.SemnetError, match=remedy):
        read(write("old", data))
