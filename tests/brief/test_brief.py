"""A brief of made reports, whose topics and places are known, and of real ones."""

import io
import random
import re
import shutil
import subprocess
import textwrap
import zipfile
from pathlib import Path

import docx
import pandas as pd
import pptx
import pytest
from command_line import read_csv, semnet_command
from made_files import as_pdf
from markdown_it import MarkdownIt

import semnet
from semnet import SemnetError

SAMPLES = Path(__file__).parents[2] / "data"
COLUMNS = ["topic", "keywords", "share", "sentence", "document", "page"]
SUBJECTS = {
    "Beekeeping": "honey hive pollen nectar queen swarm",
    "Railways": "locomotive timetable platform carriage junction tunnel",
    "Astronomy": "telescope comet galaxy orbit nebula eclipse",
    "Baking": "flour yeast oven dough pastry crust",
}
SIZES = {"Beekeeping": 20, "Railways": 14, "Astronomy": 10, "Baking": 8}
FRAMES = [
    "The {} depends on the {}, and a good {} will often change the {} in the end.",
    "Every {} needs a {}, because the {} would otherwise spoil the {} very soon.",
    "A single {} can help the {}, although the {} is still far from the {} now.",
]
ROW = "The honey and the hive need pollen, and the nectar feeds the queen and her swarm."


def sections():
    """Each heading's sentences."""
    chance = random.Random(1)
    return {
        heading: [
            chance.choice(FRAMES).format(*chance.sample(words.split(), 4))
            for _ in range(SIZES[heading])
        ]
        for heading, words in SUBJECTS.items()
    }


def made_report(kind, folder):
    """With a table whose row would be the best sentence on bees."""
    path, parts = folder / f"report.{kind}", sections().items()
    if kind == "pdf":
        pages = [[head, *textwrap.wrap(" ".join(body), 70)] for head, body in parts]
        pages[0] += ["", *textwrap.wrap(ROW, 25)]
        lines = ([(0.9 - at / 50, line) for at, line in enumerate(page)] for page in pages)
        path.write_bytes(as_pdf(*lines))
    elif kind == "docx":
        file = docx.Document()
        for head, body in parts:
            file.add_heading(head, 1)
            file.add_paragraph(" ".join(body))
            if head == "Beekeeping":
                file.add_table(1, 1).cell(0, 0).text = ROW
        file.save(path)
    elif kind == "pptx":
        file = pptx.Presentation()
        file.slides.add_slide(file.slide_layouts[6]).element.set("show", "0")
        for head, body in parts:
            slide = file.slides.add_slide(file.slide_layouts[1])
            slide.shapes.title.text = head
            slide.placeholders[1].text = "\n".join(sentence[:-1] for sentence in body)
        file.save(path)
    elif kind == "txt":
        blocks = (f"{head}\n\n{textwrap.fill(' '.join(body))}" for head, body in parts)
        path.write_text("\n\n".join(blocks), newline="\r\n")
    else:
        blocks = [f"## {head}\n\n{' '.join(body)}" for head, body in parts]
        text = "\n\n".join([blocks[0], f"| Note |\n| --- |\n| {ROW} |", *blocks[1:]])
        path.write_text(text if kind == "md" else MarkdownIt().enable("table").render(text))
    return path


@pytest.fixture
def report(tmp_path):
    return made_report("md", tmp_path)


def letters(text):
    return re.sub(r"[\W_]", "", text)


def assert_nothing_repeats(topics):
    keywords = [word.casefold() for row in topics["keywords"] for word in row.split("; ")]
    assert len(set(keywords)) == len(keywords)
    assert topics["sentence"].is_unique
    assert topics["topic"].is_unique


@pytest.mark.parametrize(
    ("kind", "places"),
    [
        ("pdf", [1, 2, 3, 4]),
        ("pptx", [2, 3, 4, 5]),
        *((kind, [*SUBJECTS]) for kind in ("docx", "md", "html", "txt")),
    ],
)
def test_each_section_is_a_topic_with_its_share_and_place(kind, places, tmp_path):
    topics = semnet.brief(made_report(kind, tmp_path), top=4)
    assert list(topics.columns) == COLUMNS
    assert topics["page"].tolist() == places
    assert set(topics["document"]) == {f"report.{kind}"}
    for row, (heading, body) in zip(topics.itertuples(), sections().items(), strict=True):
        assert row.sentence + "." * (kind == "pptx") in body
        assert row.topic.split(",")[0].lower() in SUBJECTS[heading].split()
        assert len({*row.keywords.split("; ")} & {*SUBJECTS[heading].split()}) >= 5
        assert row.share == pytest.approx(SIZES[heading] / sum(SIZES.values()), abs=0.02)


def test_a_heading_that_has_no_blank_line_below_it_is_not_quoted(tmp_path):
    parts = sections()
    blocks = (f"{head}\n{textwrap.fill(' '.join(body))}\n\n7" for head, body in parts.items())
    (tmp_path / "report.txt").write_text("\n\n".join(blocks))
    topics = semnet.brief(tmp_path / "report.txt", top=4)
    assert topics["page"].tolist() == [*SUBJECTS]
    assert all(row.sentence in parts[row.page] for row in topics.itertuples())


def test_a_short_text_gets_fewer_topics():
    brief = semnet.summarize([" ".join(sections()["Baking"])])
    assert len(brief.topics) == 1
    assert any("gives 1 topic" in note for note in brief.notes)


def test_a_lone_topic_is_the_whole_text(report):
    assert semnet.brief(report, top=1)["share"].item() > 0.95


def test_a_subject_is_not_split_to_fill_the_list(report):
    assert len(semnet.brief(report, top=10)) == len(SUBJECTS)


def test_repeated_answers_count_towards_their_topic():
    answers = sections()["Railways"] + sections()["Astronomy"] * 4
    topics = semnet.brief(pd.DataFrame({"text": answers}), top=2, keep_duplicates=True)
    assert topics["share"].tolist() == pytest.approx([40 / 54, 14 / 54], abs=0.02)


def test_a_sentence_is_quoted_with_its_marks():
    sentence = (
        "¿Quién lo sabe? «La biblioteca presta libros» a todos los vecinos del barrio (gratis)."
    )
    [quoted] = semnet.brief([sentence], language="es")["sentence"]
    assert quoted == sentence.removeprefix("¿Quién lo sabe? ")


def test_captions_and_sentences_that_point_elsewhere_are_passed_over():
    good = "A comet has an orbit that any telescope in the galaxy can follow for many weeks."
    others = [
        "Figure 2. The comet, its orbit and the telescope are seen against the whole galaxy here.",
        "This is why the comet, its orbit and the telescope matter to the galaxy and the nebula.",
        "The comet and its orbit are shown in Table 3, with the telescope, galaxy and nebula.",
        "Does the comet keep its orbit when the telescope turns to the galaxy and the nebula?",
    ]
    assert semnet.brief(["\n\n".join([*others, good])])["sentence"].tolist() == [good]


def test_lists_of_keywords_are_refused():
    with pytest.raises(SemnetError, match="only lists of keywords"):
        semnet.brief(pd.DataFrame({"keywords": ["open access; metadata", "metadata; MARC"]}))


def test_the_word_file_has_headings_quotations_and_the_picture(report, tmp_path):
    brief = semnet.summarize(report, tmp_path / "brief.docx")
    file = docx.Document(tmp_path / "brief.docx")
    styled = [(paragraph.style.name, paragraph.text) for paragraph in file.paragraphs]
    assert styled[:2] == [
        ("Title", "Brief of report.md"),
        ("Normal", f"Keywords: {'; '.join(brief.keywords)}"),
    ]
    assert len(file.inline_shapes) == 1
    headings = [text for style, text in styled if style == "Heading 1"]
    rows = brief.topics.itertuples()
    assert headings == [f"{row.Index + 1}. {row.topic} ({row.share:.0%})" for row in rows]
    assert [text for style, text in styled if style == "Quote"] == [*brief.topics["sentence"]]
    assert ("Note", "Source: under the heading “Railways”") in styled
    assert brief.file("brief.docx") == (tmp_path / "brief.docx").read_bytes()


def test_markdown_keeps_the_users_text_as_text(tmp_path):
    sentence = (
        "A comet with *stars* & a #tail has an orbit that any telescope can follow for weeks."
    )
    semnet.brief([sentence], tmp_path / "my brief.md")
    page = MarkdownIt().render((tmp_path / "my brief.md").read_text("utf-8"))
    assert f"<blockquote>\n<p>{sentence.replace('&', '&amp;')}</p>" in page
    assert '<img src="my%20brief_topics.png"' in page
    assert (tmp_path / "my brief_topics.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_writes_or_prints_the_table(report, tmp_path):
    assert semnet_command("brief", report, "-o", tmp_path / "brief.csv").status == 0
    rows = read_csv(tmp_path / "brief.csv")
    assert [*rows[0]] == COLUMNS
    assert semnet_command("brief", report).rows == rows
    shown = " ".join(semnet.summarize(report).text(60).replace("|", "").split())
    assert all(row["sentence"] in shown and row["page"] in shown for row in rows)


@pytest.mark.parametrize("name", ["brief.docx", "brief.md", "brief.csv"])
def test_a_file_in_the_way_needs_force(name, report, tmp_path):
    (path := tmp_path / name).write_text("mine")
    outcome = semnet_command("brief", report, "-o", path)
    assert (outcome.status, path.read_text()) == (2, "mine")
    assert "--force" in outcome.err
    assert semnet_command("brief", report, "-o", path, "--force").status == 0
    assert path.stat().st_size > 100


def test_neither_the_input_nor_an_unknown_format_is_written(report, tmp_path):
    before = report.read_bytes()
    assert semnet_command("brief", report, "-o", report, "--force").status == 2
    assert report.read_bytes() == before
    assert ".docx" in semnet_command("brief", report, "-o", tmp_path / "brief.pdf").err


@pytest.mark.parametrize("name", ["brief.docx", "brief.md"])
def test_a_brief_in_the_input_folder_is_not_read_next_time(name, report):
    first = semnet.brief(report.parent, report.with_name(name))
    assert semnet.brief(report.parent).equals(first)


def test_without_excerpts_no_sentence_heading_or_file_is_named(tmp_path):
    path = tmp_path / "Lopez interview.md"
    path.write_text(made_report("md", tmp_path).read_text().replace("## ", "## On "))
    brief = semnet.summarize(path, excerpts=False)
    with zipfile.ZipFile(io.BytesIO(brief.file("brief.docx"))) as word:
        parts = [word.read(name) for name in word.namelist() if name.endswith(".xml")]
    files = [*parts, *map(brief.file, ["brief.md", "brief.csv", "topics.svg"])]
    shown = b"".join(files).decode() + brief.text(1000) + str(brief.places)
    assert "Locomotive" in shown or "locomotive" in shown
    assert not re.search("Lopez|On Railways|depends on|would otherwise|although the", shown)


def test_a_folder_in_any_batches_and_under_any_names(tmp_path):
    topics = semnet.brief(SAMPLES / "libraries_en")
    assert len(topics) == 10
    assert_nothing_repeats(topics)
    for row in topics.itertuples():
        text = (SAMPLES / "libraries_en" / row.document).read_text("utf-8")
        assert row.sentence in " ".join(text.split())
    for at, path in enumerate(sorted((SAMPLES / "libraries_en").iterdir(), reverse=True)):
        shutil.copy(path, tmp_path / f"{at:02}.txt")
    again = semnet.brief(tmp_path, batch_size=3000, jobs=2)
    assert again.drop(columns="document").equals(topics.drop(columns="document"))


def test_the_overall_keywords_are_those_of_semnet_keywords():
    ranked = semnet.keywords(SAMPLES / "libraries_en", top=50)["keyword"].tolist()
    overall = semnet.summarize(SAMPLES / "libraries_en").keywords
    assert overall[0] == ranked[0]
    assert overall == [keyword for keyword in ranked if keyword in overall]


def test_without_meaning_the_words_alone_give_the_topics(report):
    assert semnet.brief(report, meaning="none")["page"].tolist() == [*SUBJECTS]


def test_chinese_wording():
    brief = semnet.summarize(SAMPLES / "libraries_zh", wording="zh")
    text = re.sub(r"\(data:.*\)|\S+\.txt", "", brief.file("brief.md").decode())
    assert set(re.findall("[A-Za-z]{3,}", text)) == {"semnet"}
    assert all(sentence.endswith("。") for sentence in brief.topics["sentence"])


def test_the_framework(shared):
    path = shared / "data" / "studies" / "ai_risk_framework.pdf"
    brief = semnet.summarize(path)
    topics = brief.topics
    assert len(topics) == 10
    assert_nothing_repeats(topics)
    assert 0.95 < topics["share"].sum() <= 1.001
    for subject in ("privacy", "bias", "safety", "transparency"):
        assert topics["keywords"].str.contains(subject).any(), subject
    assert not topics["sentence"].str.match(r"[A-Z]+ \d").any()
    assert topics["page"].min() < 15 < 35 < topics["page"].max()
    if not shutil.which("pdftotext"):
        pytest.skip("Poppler is needed to check the pages")
    command = ["pdftotext", "-raw", path, "-"]
    pages = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    for row in topics.itertuples():
        assert letters(row.sentence) in letters(pages.split("\f")[row.page - 1])


def test_a_government_report_on_one_line(shared, tmp_path):
    reports = (shared / "data" / "texts" / "zh_government_reports.txt").read_text("utf-8")
    [text] = re.findall(r"^2016\t(.*)", reports, re.MULTILINE)
    (tmp_path / "2016.txt").write_text(text, encoding="utf-8")
    topics = semnet.brief(tmp_path / "2016.txt")
    assert_nothing_repeats(topics)
    for subject in ("创新", "农业", "医疗", "生态", "脱贫"):
        assert topics["keywords"].str.contains(subject).any(), subject
    for row in topics.itertuples():
        above = re.findall(r"\u3000([一二三]、\S+)\u3000", text[: text.index(row.sentence)])
        assert row.page == above[-1]
