"""What is said of names: how they were made one, how many lack them, and how to export them."""

from collections.abc import Sequence

from semnet.messages import say, sentences, translatable
from semnet.names.table import Names, Numbers

_METHODS = translatable(
    {
        "authors": "Authors were told apart by the database's id or their ORCID where a record "
        "gave one, and otherwise by name, whatever its letter case, accents and punctuation.",
        "institutions": "The institution of an address was the largest body that it named, "
        "without departments.",
        "countries": "Countries were taken from the authors' addresses, under their names in the "
        "Unicode CLDR; England, Scotland, Wales and Northern Ireland are the United Kingdom.",
        "sources": "Sources were told apart by title, whatever its letter case and punctuation.",
        "references": "References were one work if they had the same DOI, or else the same first "
        "author, year, source, volume and page, or the same first author, year and title.",
        "cited-authors": "A cited author was the first author of a reference, by surname and "
        "initial.",
        "cited-sources": "A cited source was the journal or book in a reference; a title and its "
        "abbreviation were one source if both were used for the same work.",
    }
)
_LACKING = translatable(
    {
        "authors": "Records that name no author: {lacking:,} of {records:,}.",
        "institutions": "Records that name no institution: {lacking:,} of {records:,}.",
        "countries": "Records that name no country: {lacking:,} of {records:,}.",
        "sources": "Records that name no source: {lacking:,} of {records:,}.",
        "references": "Records without cited references: {lacking:,} of {records:,}.",
        "cited-authors": "Records that cite no named author: {lacking:,} of {records:,}.",
        "cited-sources": "Records that cite no named source: {lacking:,} of {records:,}.",
    }
)
_NONE = translatable(
    {
        "authors": "No record names an author.",
        "institutions": "No record names an institution.",
        "countries": "No record names a country.",
        "sources": "No record names a source.",
        "references": "No record has cited references.",
        "cited-authors": "No record has references that name their authors.",
        "cited-sources": "No record has references that name their sources.",
    }
)
_FOR_ADDRESSES = translatable(
    {
        "Web of Science": 'In Web of Science, export with the record content "Full Record".',
        "Scopus": 'In Scopus, export as CSV and tick "Affiliations", under "Bibliographical '
        'information".',
        "OpenAlex": 'From OpenAlex, export all the columns, or select "authorships" in the API.',
        "Dimensions": 'In Dimensions, choose "Export for bibliometric mapping".',
        "Lens": "The CSV of Lens has no addresses: export as JSON, or look up the DOIs in OpenAlex "
        "and export from there.",
        "PubMed": 'In PubMed, save in the format "PubMed", since its CSV has no addresses.',
        "CNKI": "In CNKI, export in the RefWorks format, or tick 单位 in a custom export.",
        "CSSCI": "In CSSCI, download the full records, which have 机构名称.",
        "": "Export the full records, with the authors' addresses. A table of your own needs a "
        'column "institutions" or "countries", with semicolons between the names.',
    }
)
_NO_COUNTRIES = translatable(
    'CNKI and CSSCI give no countries. Use the institutions, or add a column "countries" to a '
    "table of the records."
)
_FOR_REFERENCES = translatable(
    {
        "Web of Science": "In Web of Science, search the Core Collection, and export as plain text "
        'or tab-delimited with the record content "Full Record and Cited References".',
        "Scopus": 'In Scopus, export as CSV and tick "Include references", under "Other '
        'information".',
        "OpenAlex": 'OpenAlex gives references in "referenced_works", and only as ids. For cited '
        "authors and sources, export from Web of Science or Scopus.",
        "Dimensions": 'In Dimensions, choose "Export for bibliometric mapping".',
        "Lens": 'Lens gives references in the field "References", and only as ids. For cited '
        "authors and sources, export from Web of Science or Scopus.",
        "PubMed": "PubMed has references only in its XML. Look up the PMIDs in Web of Science, "
        "Scopus or OpenAlex, and export from there.",
        "CNKI": "CNKI exports no references. For Chinese journals, download from CSSCI.",
        "CSSCI": "In CSSCI, download the full records, which have 参考文献.",
        "": "Export the records with their cited references, from Web of Science, Scopus, "
        'OpenAlex, Dimensions, Lens or CSSCI. A table of your own needs a column "references", '
        "with semicolons between them.",
    }
)


def describe_names(kind: str) -> str:
    return say(_METHODS[kind])


def lacking_note(names: Names, among: Numbers | None = None) -> str | None:
    """Of all the records, or of these. It has only our own words and numbers."""
    notes, sizes = [], names.sizes if among is None else names.sizes[among]
    if lacking := int((sizes == 0).sum()):
        notes.append(say(_LACKING[names.kind], lacking=lacking, records=len(sizes)))
    if names.unidentified and among is None:
        vague = "References left out because they say too little to tell the work: {count:,}."
        notes.append(say(vague, count=names.unidentified))
    return sentences(notes) if notes else None


def how_to_export(kind: str, databases: Sequence[str], option: str) -> str:
    """`databases` has "" for records of unknown origin, and is empty for running text."""
    if not databases:
        remedies = [say("Running text has none. Give records, as a database exports them.")]
    elif kind in ("authors", "sources"):
        remedies = [
            say(
                'Export the records with that field, or name a column "{column}".',
                column="authors" if kind == "authors" else "source",
            )
        ]
    else:
        ways = _FOR_ADDRESSES if kind in ("institutions", "countries") else _FOR_REFERENCES
        if kind == "countries":
            ways = ways | dict.fromkeys(["CNKI", "CSSCI"], _NO_COUNTRIES)
        remedies = list(map(say, dict.fromkeys(ways[database] for database in databases)))
    cause = sentences([say(_NONE[kind]), *remedies])
    return say("{place}: {cause}", place=option, cause=cause) if option else cause
