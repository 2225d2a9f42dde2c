"""--speakers corrects who speaks, before anything looks at that field."""

import pytest

import semnet

TALK = """Speaker 1: What do you use the library for?
Speaker 2: I borrow novels and I print my essays.
Speaker 1: And what would you change?
Speaker 2: The printers break and the novels are old.
"""


@pytest.fixture
def interviews(tmp_path):
    (folder := tmp_path / "talks").mkdir()
    for name in ("ana", "ben"):
        (folder / f"{name}.txt").write_text(TALK.replace("library", f"{name} library"))
    return folder


def test_a_turn_goes_before_a_file_and_that_before_all_files(interviews, tmp_path):
    (listed := tmp_path / "speakers.csv").write_text(
        "Label,Speaker,File\nspeaker 1,Interviewer,\nSpeaker 2,Guest,\nSpeaker 2,Ana,ana.txt\n"
        "ana.txt:4,Her friend,\nNobody,Ben,ben.txt\n"
    )
    corpus = semnet.read(interviews, speakers=listed, quiet=True)
    assert corpus.field_values("speaker") == [
        *["Interviewer", "Ana", "Interviewer", "Her friend"],
        *["Interviewer", "Guest", "Interviewer", "Guest"],
    ]
    assert "matched nothing: Nobody (ben.txt)." in corpus.notes[-1]
    assert len(semnet.read(interviews, speakers=listed, where="speaker=Guest", quiet=True)) == 2


def test_two_labels_change_places_once(interviews):
    swap = {"Speaker 1": "Speaker 2", "Speaker 2": "Speaker 1"}
    corpus = semnet.read(interviews, speakers=swap, quiet=True)
    again = semnet.read(corpus, where="speaker=Speaker 2", quiet=True)
    assert all(document.text.endswith("?") for document in again.documents())


@pytest.mark.parametrize(
    "text",
    ["Who is who\n\nFile;Speaker;Label\n;Ana;Speaker 2\n", "Speaker,Notes,Name\nSpeaker 2,x,Ana\n"],
)
def test_headings_say_which_column_is_which(interviews, tmp_path, text):
    (listed := tmp_path / "speakers.csv").write_text(text)
    corpus = semnet.read(interviews, speakers=listed, quiet=True)
    assert corpus.field_values("speaker") == ["Speaker 1", "Ana"] * 4


def test_a_line_without_a_speaker_is_refused(interviews):
    with pytest.raises(semnet.SemnetError, match="line 2 needs two columns"):
        semnet.read(interviews, speakers=[("Speaker 1", "Ana"), ("Speaker 2",)])
