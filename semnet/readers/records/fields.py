"""Records, the common names of their fields, and document types under each database's names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from semnet.messages import say

Value = str | list[str]
"""A list holds values that the format itself has set apart."""
Record = dict[str, Value]
"""By the fields' names, as the file spells them."""
OPEN_ENDED = "Open-Ended Response"
"""How SurveyMonkey marks a column of free answers."""


class Unparsed(NamedTuple):
    """What a format yields in place of a record that it can't read."""

    line: int = 0
    """Where the record starts in the file, or 0 if that isn't known."""
    cause: str = say("it has no field that can be read")


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """A field's name, whatever its letter case, width and spacing."""
    key = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    return key.replace("_", "").replace("-", "").replace("\ufeff", "")


def common_name(name: str) -> str:
    """A field's key, except that "index_keywords" keeps its spelling."""
    return "index_keywords" if field_key(name) == "indexkeywords" else field_key(name)


@dataclass(frozen=True)
class FieldVocabulary:
    """What a format calls each common field, best first, and what parts its keywords."""

    aliases: Mapping[str, tuple[str, ...]]
    separators: str = ""
    """Empty if the values have to show it."""
    is_export: bool = True
    wordings: Mapping[str, str] = field(default_factory=dict)
    """The question that each column of a questionnaire answers, by the column's key."""
    nested: Mapping[str, str] = field(default_factory=dict)
    """The key of each nested field, by the last part of its name."""
    subjects: tuple[str, ...] = ()
    """The keys of the fields that hold a catalogue's subject headings."""
    metadata: frozenset[str] = frozenset()
    """The keys of the fields that are no prose, however wordy: a citation, a licence."""

    def keys(self, name: str) -> tuple[str, ...]:
        """The keys under which a record may hold the field that a user names."""
        key, common = field_key(name), common_name(name)
        if common in self.aliases or not self.is_export:
            keys = (*self.aliases.get(common, ()), key)
            if common not in self.aliases and key in self.nested:
                keys = (key, self.nested[key])
            return (*keys, *(k for k, words in self.wordings.items() if field_key(words) in keys))
        # In a run over several databases, one's name for a field stands for the others' too.
        return (key, *self.aliases.get(COMMON_NAMES.get(key, ""), ()))


def vocabulary(separators: str = "", /, **names: str) -> FieldVocabulary:
    """Declare a vocabulary, with the names of each field parted by commas.

    A comma inside a name is written full-width.
    """
    aliases = {
        common: tuple(map(field_key, spellings.split(","))) for common, spellings in names.items()
    }
    return FieldVocabulary(aliases, separators)


COLUMNS = {
    "title": "Article Title, Title, Document Title, Item Title, TI, display_name, Headline, "
    "Title-题名, 文献标题, 文獻標題, 题名, 篇名, 标题, 题目, 来源篇名, "
    "論文名稱, 題名, 標題, Título, Titulo, عنوان",
    "abstract": "Abstract, Abstract Note, AB, Summary-摘要, 摘要, 中文摘要, Summary, "
    "Resumen, چکیده",
    "text": "Text, Full Text, Body, Content, Contents, Transcript, 正文, 全文, 文本, 内容, 內容, "
    "Texto, Contenido, متن",
    "keywords": "Author Keywords, Author Keyword, Keywords, Keyword, Keyphrases, DE, "
    "keywords.display_name, Manual Tags, 作者关键字, 作者关键词, 作者關鍵字, "
    "Palabras clave de autor, Keyword-关键词, 关键词, 关键字, 中文关键词, "
    "關鍵詞, 關鍵字, Palabras clave, Palabras claves, "
    "کلیدواژه, کلیدواژه\u200cها, کلمات کلیدی, واژگان کلیدی",
    "index_keywords": "Index Keywords, Indexed Keywords, Keywords Plus, MeSH terms, IEEE Terms, "
    "Automatic Tags, Fields of Study, concepts.display_name, 索引关键字, 索引關鍵字, "
    "Palabras clave indexadas, 主题词",
    "year": "Year, Publication Year, PubYear, PY, Year-年, 年, 年份, 发表年份, 出版年, Año, سال, "
    "Published Year, Year Published, Year of Publication, issued.date-parts, issued.raw, "
    "PubTime-发表时间, PubTime-出版时间, PubTime, 发表时间, 出版日期, Date Published, "
    "Publication Date, "
    "Published Date, Date of Publication, Pub Date, Early Access Date, Date, 日期, Fecha",
    "authors": "Authors, Author, Author/s, Author(s), AU, authorships.author.display_name, "
    "author.family, Author-作者, 作者, 来源作者, Autores, Autor, نویسنده, نویسندگان",
    "source": "Source title, Journal, Journal/Book, Publication Title, SO, "
    "primary_location.source.display_name, Source-文献来源, Source-刊名, 文献来源, 刊名, 期刊, "
    "container-title, 来源出版物名称, 來源出版物名稱, Título de la fuente, 来源, Revista, Source, "
    "Source title/Anthology title",
    "type": "Document Type, DT, Publication Type, Item Type, Reference Type, Type, 文献类型, "
    "文獻類型, SrcDatabase-来源库, SrcDatabase, 来源库, Tipo de documento",
    "citations": "Times Cited，WoS Core, TC, Cited by, Times Cited, Citing Works Count, "
    "cited_by_count, Citation Count, Article Citation Count, Citations, 施引文献, 被引, 被引频次, "
    "被引次数, 被引量, Citado por",
    "speaker": "Speaker, Speaker Name, 说话人, 发言人, 說話人, Hablante, گوینده",
    "page": "Start Page, Page start, BP, biblio.first_page, Pagination, Pages, PageCount-页码, "
    "页码, Page",
    "issue": "Issue, Issue Number, biblio.issue, Period-期, 期",
    "doi": "DOI, DI, DOI-DOI, Item DOI",
    "pmid": "PMID, PubMed ID, PM, ids.pmid",
    "accession": "UT (Unique WOS ID), UT (Unique ID), UT, EID, Lens ID, Publication ID, "
    "Accession Number, ids.openalex",
    "link": "Link",
    "id": "id, doc_id, document_id, Response ID, Respondent ID, 编号",
}
WOS_CREDITS = {
    **{"full_names": "AF", "group_authors": "CA, GP", "profiles": "OI, RI"},
    **{"wos_addresses": "C1", "reprint_addresses": "RP", "wos_references": "CR"},
}
"""The tags of Web of Science for the fields in credits.py."""
# In someone's own table, "UT" or "Publication ID" need not tell one record from another.
TABLE = replace(
    vocabulary(**COLUMNS | {"accession": "UT (Unique WOS ID)", "pmid": "PMID"}), is_export=False
)
USUAL_NAMES = (
    *("year", "type", "source", "authors", "citations", "title", "abstract", "keywords"),
    *("index_keywords", "doi"),
)
"""The common names that users are shown."""
COMMON_NAMES = {key: common for common, keys in TABLE.aliases.items() for key in keys}


# Document types. The codes of RIS, BibTeX, CSL and Zotero are spelled out for the reader.
_CODES = {
    "Journal Article": "JOUR EJOUR INPR article-journal journal-article journalArticle",
    "Conference Paper": "CONF CPAPER inproceedings paper-conference proceedings-article "
    "conferencePaper",
    "Book": "BOOK EBOOK EDBOOK",
    "Book Chapter": "CHAP ECHAP inbook incollection book-chapter bookSection",
    "Thesis": "THES phdthesis mastersthesis",
    "Report": "RPRT techreport",
    "News": "NEWS article-newspaper newspaperArticle",
}
_SYNONYMS = {
    "Article": "Journal Article, Research Article, 期刊, 期刊论文",
    "Review": "Review Article",
    "Editorial": "Editorial Material",
    "Conference Paper": "Proceedings Paper, Conference Proceedings, Proceeding, 会议, 会议论文",
    "Book Chapter": "Chapter, Book Section",
    "Thesis": "Dissertation, Dissertation/Thesis, 学位论文",
    "News": "News Item, Newspaper Article, 报纸",
    "Correction": "Erratum, Published Erratum",
}
# Master's and doctoral theses are types of their own, which --where "type=Thesis" keeps too.
_BROADER = {"硕士": "thesis", "博士": "thesis"}
# CNKI names the database that a record is from, as in CJFD2018 or CMFDLAST.
_CNKI = re.compile(r"(CJF|CAPJ|CCJD|DKFX|C[MD]FD|[CI]PFD|CCND)[A-Z\d_]*", re.IGNORECASE)
_CNKI_CODES = dict.fromkeys(["CJF", "CAPJ", "CCJD", "DKFX"], "JOUR")
_CNKI_CODES |= {"CMFD": "THES", "CDFD": "THES", "CCND": "NEWS"}
_SPELLED_OUT = {code: name for name, codes in _CODES.items() for code in codes.split()}
_KINDS = {
    field_key(s): field_key(name) for name, each in _SYNONYMS.items() for s in each.split(",")
}
_OF_DATABASES = {
    *_KINDS.values(),
    *"book letter earlyaccess datapaper retractedpublication".split(),
}


def is_type_field(name: str) -> bool:
    return COMMON_NAMES.get(field_key(name)) == "type"


def spelled_out(value: str) -> str:
    if database := _CNKI.fullmatch(value):
        value = _CNKI_CODES.get(database[1].upper(), "CONF")
    return _SPELLED_OUT.get(value, value)


def kind(name: str) -> str:
    """The same for all the names of one type."""
    key = field_key(spelled_out(name.strip()))
    return _KINDS.get(key, key)


def matching_kinds(name: str) -> set[str]:
    """The kinds by which a type can be asked for."""
    return {kind(name), _BROADER.get(kind(name), kind(name))}


def main_types(values: Sequence[str]) -> list[str]:
    """The type under which each record is counted: its first, by the name that is commonest here.

    "Article; Early Access" is an article, and so is a "Journal Article".
    """
    first_of = {value: _first_type(value) for value in set(values)}
    firsts = list(map(first_of.__getitem__, values))
    counts, usual, renamed = Counter(firsts), dict[str, str](), {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        # In someone's own table, "A" and "A-" may be two types.
        key = kind(name) if kind(name) in _KINDS.values() else name.casefold()
        renamed[name] = usual.setdefault(key, name)
    return [renamed[name] for name in firsts]


def _first_type(value: str) -> str:
    """In someone's own table, "complaint; billing" is a type of its own."""
    parts = value.split(";")
    return (value if _OF_DATABASES.isdisjoint(map(kind, parts)) else parts[0]).strip()
