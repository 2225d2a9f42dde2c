import pickle

import pytest
from made_files import saved_as

SAID = ["What broke?", "The water tank broke.", "And then?", "We mended it."]


@pytest.fixture
def turns(read):
    def turns(source, **options):
        return [(d.fields.get("speaker", ""), d.text) for d in read(source, **options)]

    return turns


def dialogue(form, names, said=SAID):
    expected = list(zip(names * 2, said, strict=True))
    return "".join(form.format(name, text) for name, text in expected), expected


def test_zoom_captions_join_a_speakers_cues(inputs, turns):
    found = turns(inputs / "speakers.vtt")
    assert [speaker for speaker, _ in found] == ["Garden Moderator", "Participant Two"] * 3
    assert found[0][1] == "The allotment needs a new water tank before the summer."
    assert sum(text.count("water tank") for _, text in found) == 3


@pytest.mark.parametrize(
    ("start", "cue"),
    [
        ("WEBVTT\n\n", "7\n00:00:01.000 --> 00:00:02.000\n{}: {}\n\n"),
        ("WEBVTT\n\n", "3f2a-9c/12-0\n00:00:01.000 --> 00:00:02.000\n<v {}>{}</v>\n\n"),
        ("WEBVTT\n\nSTYLE\n::cue {}\n\n", "00:01.000 --> 00:02.000\n<v.a {}>{}\n\nNOTE x\n\n"),
        ("", "7\n00:00:01,000 --> 00:00:02,000\n{}: <i>{}</i> [Music]\n\n"),
        ("", "7\n00:00:01,000 --> 00:00:02,000\n{}: {}\n"),
        ("", "0:0:1.0 --> 0:0:2.50\n{}\n{}\n"),
    ],
)
@pytest.mark.parametrize("kind", ["txt", "docx"])
def test_captions(write, turns, start, cue, kind):
    text, expected = dialogue(cue, ["Ruiz, Ana (she/her)" if "<v" in cue else "Ana Ruiz", "Li"])
    assert turns(write("a", saved_as(kind, start + text))) == expected


def test_youtube_captions_say_each_line_once(write, turns):
    timing = "00:00:01.000 --> 00:00:02.000 align:start position:0%\n"
    cues = [
        " \nthe<00:00:01.200><c> water</c>",
        "the water\n ",
        "the water\ntank<00:00:01.200><c> &amp; the</c><00:00:01.400><c> pump</c>",
        "tank &amp; the pump\n ",
        "tank &amp; the pump\n[Music]",
    ]
    text = "WEBVTT\nKind: captions\nLanguage: en\n\n" + "".join(f"{timing}{c}\n\n" for c in cues)
    assert turns(write("a.vtt", text)) == [("", "the water tank & the pump")]


@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("{}: {}\n", ["Interviewer", "Respondent"]),
        ("{}: {}\n\n", ["I", "P3"]),
        ("{}:\t{}\n", ["Q", "A"]),
        ("{}: {}\n", ["Head teacher", "Bus driver 2"]),
        ("{}. {}\n", ["Q", "A"]),
        ("{}:\n{}\n\n", ["DR. RUIZ", "Li Ming"]),
        ("{} [00:01:02]: {}\n", ["Maria", "Ana de la Cruz"]),
        ("[00:01:02] {}: {}\n", ["Maria", "Li"]),
        ("{} (01:02):\n{} (laughs)\n\n", ["Maria", "Speaker 2"]),
        ("{}  0:03  \n{} [inaudible 00:04]\n\n", ["Maria Ruiz", "Li"]),
        ("{}   1:02:03\n{}\n\n", ["Ruiz, Ana", "li.ming"]),
        ("[{}] 10:01:02\n{}\n\n", ["Maria Ruiz", "Li"]),
        ("00:01:02 {}\n{}\n", ["Speaker 1", "Speaker 2"]),
        ("**{}:** {} #00:01:02-3#\n\n", ["Maria", "Li"]),
        ("{}\n{}\n", ["Interviewer", "Participant 2"]),
        ("{}.- {}\n", ["Entrevistadora", "Informante 1"]),
        ("{}：{}\n", ["访谈者", "受访者A"]),
        ("{}：{}（笑）\n", ["王明", "李老师"]),
        ("{}(00:01:02): {}\n", ["王明", "说话人2"]),
        ("{}: {}\n", ["مصاحبه\u200cگر", "خانم احمدی"]),
    ],
)
@pytest.mark.parametrize("kind", ["txt", "docx"])
def test_labels_as_people_type_them(write, turns, form, names, kind):
    text, expected = dialogue(form, names)
    assert turns(write("a", saved_as(kind, text))) == expected


@pytest.mark.parametrize("form", ["{}: {}\n", "{}  0:03\n{}\n\n"])
def test_a_transcript_in_pdf(write, turns, form):
    text, expected = dialogue(form, ["Maria", "Li"])
    assert turns(write("a", saved_as("pdf", text))) == expected


def test_a_turn_keeps_its_paragraphs_and_colons(write, turns):
    answer = (
        "We met at 10:30 and agreed on\nthis: a tank.\n\nTwo things: soil and seed.\n\nNote: no."
    )
    text = f"INTERVIEWER: Why?\n\nP1: {answer}\n\nNurse: Lunch!\n\nInterviewer: Yes.\n\nP1: Yes.\n"
    assert turns(write("a.txt", text)) == [
        *(("INTERVIEWER", "Why?"), ("P1", answer), ("Nurse", "Lunch!")),
        *(("INTERVIEWER", "Yes."), ("P1", "Yes.")),
    ]


def test_dates_and_times_of_day_are_no_speakers(write, turns):
    text, expected = dialogue("{}   0:03\n{}\n", ["Ana", "Li"])
    text = f"Meeting\nJuly 2, 2024, 1:47PM\n47m 45s\nAna started transcription\n{text}"
    assert turns(write("a.docx", saved_as("docx", text + "Ana stopped transcription"))) == expected
    said = ["When?", "Early.\nAt 10:30 we dug.\nAt 11:30 we sowed.", "Then?", "Around 12:00"]
    text, expected = dialogue("{}: {}\n", ["I", "P"], said)
    assert turns(write("b.txt", text)) == expected


def test_a_name_may_have_a_hard_space_or_a_separate_accent(write, turns):
    text, _ = dialogue("{}:\xa0{}\n", ["Ana\xa0Ruiz", "Jose\u0301"])
    assert turns(write("a.txt", text))[:2] == [("Ana Ruiz", SAID[0]), ("Jose\u0301", SAID[1])]


def test_few_or_long_turns(write, turns):
    story = ("It rained for days on end, and the river rose. " * 10 + "\n\n") * 20
    text = f"Interviewer: Tell me.\n\nParticipant: {story}"
    assert [speaker for speaker, _ in turns(write("a.txt", text))] == ["Interviewer", "Participant"]
    assert turns(write("b.txt", "P1: Soil.\nP2: Seed.\n")) == [("P1", "Soil."), ("P2", "Seed.")]
    assert turns(write("c.txt", "Maria: Soil.\n" * 3)) == [("Maria", "Soil.")] * 3


def test_what_stands_above_the_first_turn_is_reported_or_kept(write, corpus, turns):
    text, expected = dialogue("{}: {}\n", ["Interviewer", "Participant"])
    header = "Garden study\nInterviewer: Ana Ruiz\nParticipant: P3\nDate: 3 May 2024\n\n"
    path = write("a.txt", f"{header}{text}\nTranscribed by https://otter.ai\n")
    assert turns(path) == expected
    assert "left out 4 lines above the first turn" in " ".join(map(str, corpus(path).notes))
    introduction = "The garden lies by the river. " * 30
    assert turns(write("b.txt", f"{introduction}\n\n{text}")) == [
        ("", introduction.strip()),
        *expected,
    ]


PROSE = "The garden lies by the river, and its soil is wet for most of the year. " * 8 + "\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "HAMLET: a prince\nHORATIO: his friend\nOPHELIA: a lady\nGHOST: a ghost\n",
        "Background: Soil is wet.\nMethods: We dug.\nResults: It was wet.\n\n" * 3,
        "Participants: Forty adults.\nIntervention: Digging.\nMain Outcome: Soil.\n\n" * 3,
        f"{PROSE}Note: Figures are rounded.\n\nSource: The survey.\n\n" * 3,
        f"{PROSE * 6}Interviewer: Why?\n\nP3: It rained.\n\n{PROSE * 2}" * 2,
        "Product: Spade\nRating: Good\nReview: It digs well.\n\n" * 3,
        "Genesis 1:1 In the beginning.\nGenesis 1:2 And the earth.\nExodus 1:1 Now these.\n",
        "玄德曰：“走。”\n孔明曰：“好。”\n" * 3,
        "目的：研究土壤。\n方法：挖掘。\n" * 3,
        "He said: Come in.\nShe asked: Why?\n" * 3,
        "Monday 10:30\nWe dug.\n\nTuesday 9:00\nWe sowed.\n\n" * 2,
        "name: spade\nprice: 3\n" * 3,
        "Interviewer: a person who asks questions.\n" + PROSE,
        "A. Dig the soil.\nB. Sow the seed.\n\nA. Water it.\nB. Wait.\n",
    ],
)
def test_other_texts_with_colons_stay_whole(write, texts, text):
    assert texts(write("a.txt", text)) == [text]


def test_lines_stay_lines(write, texts):
    text, _ = dialogue("{}: {}\n", ["I", "P3"])
    assert texts(write("a.txt", text), lines=True) == text.splitlines()


def test_a_folder_mixes_transcripts_and_texts(write, corpus, tmp_path):
    text, _ = dialogue("{}: {}\n", ["I", "P3"], ["Yes?", "Yes.", "Yes?", "Yes."])
    write("a.docx", saved_as("docx", text))
    write("b.txt", text)
    write("c.txt", PROSE)
    found = corpus(tmp_path)
    documents = list(found.documents())
    assert [d.fields["file"] for d in documents] == ["a.docx"] * 4 + ["b.txt"] * 4 + ["c.txt"]
    elsewhere = pickle.loads(pickle.dumps(found.parts))
    assert [document for part in elsewhere for document in part.documents()] == documents


@pytest.mark.parametrize(
    ("name", "asker", "answerer"),
    [
        ("turns/a_colon.txt", "Interviewer", "Maria"),
        ("turns/c_dash.txt", "Interviewer", "Aisha"),
        ("turns/d_tab.txt", "Interviewer", "Tom"),
        ("turns/e_ownline.txt", "Interviewer", "Grace"),
        ("turns/f_table.docx", "Interviewer", "Zoe"),
        ("turns/g_number.txt", "Interviewer", "07"),
        ("turns/h_lower.txt", "Interviewer", "nurse 3"),
        ("turns/names_only.txt", "Ana", "Grace"),
        ("zoom_pid.vtt", "Interviewer", "01_Participant"),
        ("zoom_pipe.vtt", "Tom Jones", "Jane Smith | she/her"),
        ("teams_pipe.docx", "Jane Smith | Acme", "Tom Jones"),
    ],
)
def test_answers_are_filed_under_who_gave_them(inputs, turns, name, asker, answerer):
    found = turns(inputs / name)
    assert [speaker for speaker, _ in found] == [asker, answerer] * 6
    assert not any("?" in text for speaker, text in found if speaker == answerer)


@pytest.mark.parametrize(
    "form",
    [
        *("{}: {}\n", "{} - {}\n\n", "{}—{}\n", "{}\t{}\n", "{}\n{}\n\n", "[{}] {}\n"),
        *("00:01:02 {}\n{}\n", "[00:01] {} – {}\n", "{} | 00:01\n{}\n", "00:01:02\n{}\n{}\n"),
    ],
)
@pytest.mark.parametrize(
    "names",
    [
        ["ana", "07"],
        ["Interviewer", "Subject"],
        ["Interviewer", "the head of the night shift on ward 3"],
        ["Ana | she/her", "P_2021_03"],
        ["王明", "马云"],
        ["Иван", "अनीता"],
        ["Dr. Ahmed", "iPhone 🌻"],
    ],
)
def test_whatever_recurs_in_a_labels_place_is_a_label(write, turns, form, names):
    text, expected = dialogue(form, names)
    assert turns(write("a.txt", text)) == expected


def test_numbered_turns_and_numbered_names(write, turns):
    text, expected = dialogue("{}: {}\n", ["Ana", "Li"])
    numbered = "".join(f"{n}. {line}\n" for n, line in enumerate(text.splitlines(), 1))
    assert turns(write("a.txt", numbered)) == expected
    text, expected = dialogue("{}: {}\n", ["01 Guest", "02 Guest"])
    assert turns(write("b.txt", text)) == expected


@pytest.mark.parametrize("label", ["grace - ", "grace\n", "grace\t"])
def test_each_speaker_may_have_another_kind_of_label(write, turns, label):
    text = "Interviewer: Why?\n" + label + "It rained.\n"
    expected = [("Interviewer", "Why?"), ("grace", "It rained.")]
    assert turns(write("a.txt", text * 3)) == expected * 3


def test_speech_that_recurs_is_no_label(write, turns):
    said = ["Did it break?", "Yeah", "And then?", "Yeah"]
    text, expected = dialogue("{}\n{}\n", ["Interviewer", "Grace"], said)
    assert turns(write("a.txt", text * 2)) == expected * 2
    said = ["Why?", "Well.\n\nI - I forget.\n\nShe said: no.\n\nNote: sad."] * 2
    text, expected = dialogue("{}: {}\n\n", ["I", "P"], said)
    assert turns(write("b.txt", text)) == expected


def test_a_single_answer_is_not_the_interviewers(write, turns):
    text, expected = dialogue("{}: {}\n", ["Interviewer", "nurse 3"])
    found = turns(write("a.txt", text + "Interviewer: And you?\nnurse 4: Me too.\n"))
    assert found == [*expected, ("Interviewer", "And you?"), ("nurse 4", "Me too.")]


@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_answers_without_labels_have_no_speaker_and_get_a_note(write, corpus, turns, end):
    path = write("a.txt", f"Interviewer: Why?{end}It rained all day.{end}" * 3)
    assert turns(path) == [("Interviewer", "Why?"), ("", "It rained all day.")] * 3
    assert "only one speaker" in " ".join(map(str, corpus(path).notes))


def test_labels_in_a_pdf_whose_lines_are_full(write, turns):
    said = ["What was it that broke in the end?", "The old water tank broke in May."] * 2
    text, expected = dialogue("{} - {}\n", ["Interviewer", "nurse 3"], said)
    assert turns(write("a", saved_as("pdf", text))) == expected


def captions(*cues):
    return "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues)


def test_a_colon_in_captions_makes_no_speaker(inputs, write, turns):
    ((speaker, text),) = turns(inputs / "captions.vtt")
    assert not speaker and "Digo: no hay prisa." in text
    cues = ["El tren sale.", "Digo: no.", "Llega tarde.", "Ya está.", "Digo: sí.", "Nota: fin."]
    assert turns(write("a.vtt", captions(*cues, "Adiós."))) == [("", " ".join([*cues, "Adiós."]))]


def test_captions_that_name_only_a_change_of_speaker(write, turns):
    text = captions(*["ana: What", "broke", "then?", "p_7: The", "tank", "broke."] * 2)
    expected = [("ana", "What broke then?"), ("p_7", "The tank broke.")]
    assert turns(write("a.vtt", text)) == expected * 2


def test_a_zoom_cue_without_a_name_is_not_the_last_speakers(write, corpus, turns):
    path = write("a.vtt", captions("Ana: So.", "Ana: Well.", "Ana: Why?", "It rained."))
    assert turns(path) == [("Ana", "So. Well. Why?"), ("", "It rained.")]
    assert "only one speaker" in " ".join(map(str, corpus(path).notes))


@pytest.mark.parametrize(
    "text",
    [
        "Verified Purchase\nI like it. Why not?\nHelpful\nReport\n\n" * 4,
        "Ingredients\nFlour and water.\nMethod\nMix them.\n\n" * 3,
        "Row, row\nthe boat is slow.\nSing low\nthe river is wide.\n" * 3,
        "spade - a tool that digs.\nrake - a tool that combs.\n" * 2,
        "i\nme\na\nthe\ns\nt\n",
        "Product: Spade\nRating: Good\nReview: I like it. Do you?\n\n" * 3,
    ],
)
def test_other_texts_with_lines_that_recur_stay_whole(write, texts, text):
    assert texts(write("a.txt", text)) == [text]


@pytest.mark.parametrize("form", ["{}: {}\n", "{} - {}\n", "{}\n{}\n\n"])
@pytest.mark.parametrize(
    "names", [["07", "08", "11"], ["Ana Ruiz", "Li Ming", "Tom Jones"], ["a_ruiz", "li_m", "tom_j"]]
)
def test_someone_who_speaks_once_is_labelled_like_the_others(write, turns, form, names):
    text, expected = dialogue(form, names[:2])
    found = turns(write("a.txt", text + form.format(names[2], "So did I.")))
    assert found == [*expected, (names[2], "So did I.")]


def test_wrapped_answers_below_a_label(write, turns):
    answer = "".join(f"and then row {row} was dug\n" for row in range(20)) + "by us."
    text, expected = dialogue("{}\n{}\n\n", ["ana", "li"], ["Why?", answer, "How?", "By hand."])
    assert turns(write("a.txt", text)) == expected
