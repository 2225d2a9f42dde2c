import json

import pytest

from semnet.errors import SemnetError

FIELDS = [
    ("001", "b1"),
    ("008", "210501s2019    xx            000 0 eng d"),
    ("100", "$aMuñoz, Ana,$eauthor."),
    ("245", "$aTown libraries :$ba history /$cby Ana Muñoz."),
    ("520", "$aHow towns lent books."),
    ("600", "$aLewis, C. S.$xInfluence."),
    ("650", "$aLibraries$zWales$xHistory$y20th century.$0http://example.org/1"),
    ("650", "$aLibraries.$2fast"),
    ("650", "$aCafés, Literary."),
    ("651", "$aWashington (D.C.)$vMaps."),
    ("653", "$alending$atowns"),
    ("655", "$aEssays.$2lcgft"),
]
SUBJECTS = ("Lewis, C. S.", "Libraries", "Cafés, Literary", "Washington (D.C.)", "lending", "towns")


def binary(fields, encode=str.encode, coding="a"):
    directory, body = b"", b""
    for tag, text in fields:
        data = encode(("  " * (tag > "009") + text).replace("$", "\x1f") + "\x1e")
        directory += f"{tag}{len(data):04}{len(body):05}".encode()
        body += data
    base = 24 + len(directory) + 1
    leader = f"{base + len(body) + 1:05}nam {coding}22{base:05} a 4500"
    return leader.encode() + directory + b"\x1e" + body + b"\x1d"


def marc_8(text):
    return text.replace("ñ", "\xe4n").replace("é", "\xe2e").encode("latin-1")


def subfields(text):
    return [(part[0], part[1:]) for part in text.split("$")[1:]]


def xml():
    fields = "".join(
        f'<m:controlfield tag="{tag}">{text}</m:controlfield>'
        if tag < "010"
        else f'<m:datafield tag="{tag}">'
        + "".join(f'<m:subfield code="{code}">{v}</m:subfield>' for code, v in subfields(text))
        + "</m:datafield>"
        for tag, text in FIELDS
    )
    return f'<m:record xmlns:m="http://www.loc.gov/MARC21/slim">{fields}</m:record>'


def as_json():
    fields = [
        {tag: text if tag < "010" else {"subfields": [dict([s]) for s in subfields(text)]}}
        for tag, text in FIELDS
    ]
    return {"leader": "", "fields": fields}


MNEMONIC = "=LDR  00000nam\n" + "".join(
    f"={tag}  {'10' * (tag > '009')}{text}\n" for tag, text in FIELDS
)
FILES = {
    "UTF-8": binary(FIELDS) * 2,
    "UTF-8 that the leader denies": binary(FIELDS, coding=" ") * 2,
    "MARC-8, a record a line": (binary(FIELDS, marc_8, " ") + b"\r\n") * 2,
    "XML": f"<collection>{xml() * 2}</collection>",
    "OAI-PMH": f"<OAI-PMH><ListRecords>{f'<record><metadata>{xml()}</metadata></record>' * 2}"
    '<record><header status="deleted"/></record></ListRecords></OAI-PMH>',
    "SRU": f"<r><records>{f'<record><recordData>{xml()}</recordData></record>' * 2}</records></r>",
    "JSON": json.dumps([as_json()] * 2),
    "JSON Lines": f"{json.dumps(as_json())}\n" * 2,
    "MarcEdit": f"{MNEMONIC}\n" * 2,
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_records(write, corpus, texts, keywords, name):
    path = write("export.dat", FILES[name])
    found = corpus(path)
    (record,) = found.documents()
    assert (found.read, record.id, record.keywords) == (2, "b1", SUBJECTS)
    assert (record.fields["year"], record.fields["authors"]) == ("2019", "Muñoz, Ana")
    assert texts(path, need_text=True) == ["Town libraries: a history\n\nHow towns lent books."]
    assert keywords(path, keyword_field="655") == [("Essays",)]


def test_a_single_chinese_record_needs_its_encoding(write, read):
    fields = [("001", "1"), ("200", "$a数字阅读"), ("606", "$a图书馆$x研究"), ("610", "$a阅读")]
    path = write("a.iso", binary(fields, lambda text: text.encode("gbk"), " "))
    with pytest.raises(SemnetError, match="--encoding"):
        read(path)
    (record,) = read(path, encoding="gb18030")
    assert (record.fields["title"], record.keywords) == ("数字阅读", ("图书馆", "阅读"))


@pytest.mark.parametrize(
    ("encoding", "titles"),
    [
        ("gbk", ["数字图书馆的建设与管理", "公共图书馆服务研究", "信息检索原理与技术"]),
        ("cp1251", ["История русских библиотек", "Основы каталогизации", "Чтение детей"]),
        ("cp1256", ["تاريخ المكتبات العامة", "فهرسة المخطوطات العربية", "خدمات المعلومات"]),
    ],
)
def test_a_catalogue_of_some_length_shows_its_encoding(write, read, encoding, titles):
    titles = [f"{title} {number}" for number in range(6) for title in titles]
    fields = [[("001", str(n)), ("200", f"$a{title}")] for n, title in enumerate(titles)]
    data = b"".join(binary(one, lambda text: text.encode(encoding), " ") for one in fields)
    assert [record.fields["title"] for record in read(write("a.iso", data))] == titles


def test_a_code_page_is_not_taken_for_marc_8(write, read):
    path = write(
        "a.mrc", binary([("001", "1"), ("245", "$aБиблиотека")], lambda t: t.encode("cp1251"), " ")
    )
    with pytest.raises(SemnetError, match="--encoding"):
        read(path)


def test_damage_is_named(write, corpus):
    good = binary(FIELDS)
    found = corpus(write("a.mrc", good + good[:12] + b"xxxxx" + good[17:] + good))
    assert "Could not parse 1 record in a.mrc." in found.notes
    with pytest.raises(SemnetError, match="cut short"):
        corpus(write("b.mrc", good + good[:100]))


def test_no_encoding_is_guessed_for_a_catalogue_that_has_two(write, read):
    fields = [("001", "1"), ("200", "$a数字图书馆的建设与管理")]
    data = binary(fields, lambda text: text.encode("gbk"), " ") * 20 + binary(fields)
    with pytest.raises(SemnetError, match="--encoding"):
        read(write("a.iso", data))
