"""What the page calls each table, column, coded value and field, and what they mean."""

from semnet.messages import say, translatable

TABLES = translatable(
    {
        "communities": "Themes",
        "subthemes": "Subthemes",
        "themes": "Themes of all groups",
        "groups": "Groups",
        "differences": "Differences",
        "keyness": "Keyness",
        "similarity": "The networks as wholes",
        "shares": "Shares of themes",
        "flows": "Flow of themes",
        "bursts": "Bursts",
        "trends": "Trends",
        "nodes": "Centralities",
        "statistics": "The whole network",
        "edges": "Links on the map",
        "links": "All links",
        "keywords": "Keywords",
        "frequencies": "All terms",
        "merges": "Merged spellings",
        "matrix_coword": "Co-word matrix",
        "matrix_ochiai": "Ochiai matrix",
        "matrix_dissimilarity": "Dissimilarity matrix",
        "annual": "Annual output",
        "timeline": "Timeline of the themes",
        "by_year": "Records by year",
        "by_type": "Records by type",
        "by_source": "Records by source",
        "by_author": "Records by author",
        "by_institution": "Records by institution",
        "by_country": "Records by country",
        "theme_leaders": "Who writes on each theme",
        "records": "Typical records",
        "most_cited": "Most cited",
        "documents": "Documents and their themes",
        "excluded": "Left out",
        "crosstab": "Terms by group",
    }
)
"""In the order of the menu."""

# fmt: off
FIELDS = translatable({
    "year": "Year", "type": "Type", "source": "Source", "authors": "Authors",
    "institutions": "Institutions", "countries": "Countries", "references": "References",
    "citations": "Citations", "speaker": "Speaker", "section": "Section", "file": "File",
    "folder": "Folder", "document": "Document", "title": "Title", "abstract": "Abstract",
    "title and abstract": "Title and abstract", "text": "Text", "keywords": "Keywords",
    "index_keywords": "Index keywords", "doi": "DOI",
})
TAGS = translatable({
    "LA": "Language", "PT": "Kind of publication", "WC": "Subject categories",
    "SC": "Research areas", "WE": "Citation index", "PU": "Publisher", "PB": "Publisher",
    "PL": "Place of publication", "CT": "Conference", "FU": "Funding",
    "OA": "Open access", "NR": "Number of references", "PG": "Number of pages",
    "Z9": "Citations in all databases", "DB": "Database", "LB": "Label",
    "N1": "Notes", "MH": "Subject headings",
    "DE": "Author keywords", "KW": "Author keywords", "OT": "Author keywords",
    "K1": "Author keywords", "ID": "Keywords Plus",
})
"""Those of Web of Science, RIS and PubMed, where they agree."""

_COLUMNS = translatable({
    "label": ("Term", "In its commonest spelling"),
    "term": ("Term", "In its commonest spelling"),
    "keyword": ("Keyword", "A word or phrase that tells what the texts are about"),
    "score": ("Score", "By the method that was chosen; higher is better"),
    "rank": ("Rank", "Its place in this list"),
    "frequency": ("Frequency", "How often it occurs"),
    "documents": ("Documents", "How many records or texts it has"),
    "passages": ("Passages", "How many parts of long texts it has"),
    "share": ("Share", "Its part of the whole, from 0 to 1"),
    "cumulative_share": ("Cumulative share", "With all that come before it, from 0 to 1"),
    "price": ("Price's rule", "Ticked if it is frequent enough by that rule"),
    "donohue": ("Donohue's rule", "Ticked if it is frequent enough by that rule"),
    "mean_year": ("Mean year", "The mean of its records"),
    "citations": ("Mean citations", "The mean of its records"),
    "citations_normalized": ("Citations for their year", "1 is the mean of records of that year"),
    "community": ("Theme", "The theme's number; 0 is shared by all themes"),
    "theme": ("Theme", "The theme's number; empty where none fits"),
    "subtheme": ("Subtheme", "A part of a theme: 3.2 is the second part of theme 3"),
    "fit": ("Fit", "How typical it is of its theme, from 0 to 1"),
    "pagerank": ("PageRank", "High if it is strongly tied to important terms"),
    "degree": ("Degree", "The number of its links"),
    "link_strength": ("Link strength", "The sum of its links' counts"),
    "strength": ("Weighted degree", "The sum of its links' weights"),
    "betweenness": ("Betweenness", "How often it lies on the shortest way between others, 0 to 1"),
    "closeness": ("Closeness", "How few steps it is from all others, from 0 to 1"),
    "eigenvector": ("Eigenvector", "High in the most heavily linked part; the top term has 1"),
    "k_core": ("k-core", "It is in a group whose members all have so many links within it"),
    "coreness": ("Coreness", "How far it belongs to the network's core"),
    "position": ("Position", "In the core or the periphery, by its coreness"),
    "constraint": ("Constraint", "Low if it links others that are not linked themselves"),
    "stability": ("Stability", "How well it comes back in other samples, from 0 to 1"),
    "rank_low": ("Best rank", "An end of its 95% interval under resampling"),
    "rank_high": ("Worst rank", "An end of its 95% interval under resampling"),
    "weight": ("Weight", "The link's strength, by the measure that was chosen"),
    "count": ("Count", "How often it occurs"),
    "full_count": ("Full count", "With each record counted as one for each link"),
    "expected": ("Expected", "The count that chance alone would give"),
    "chi2": ("Chi-square", "How far the counts are from chance"),
    "pmi": ("PMI", "0 is as often as by chance, and 1 twice as often"),
    "llr": ("Log-likelihood", "The weight of the evidence; negative where rarer than expected"),
    "support": ("Support", "The share of resamples in which it is a link"),
    "drawn": ("On the map", "Ticked if the link is drawn"),
    "size": ("Size", "The number of its terms on the map"),
    "terms": ("Terms", "The leading ones first"),
    "subjects": ("Subjects", "The keywords that set its records apart"),
    "core": ("Core terms", "Those that stay in it in 80% of the resamples"),
    "centrality": ("Centrality", "The strength of its ties to other themes"),
    "density": ("Density", "The strength of the ties within it"),
    "quadrant": ("Quadrant", "Its place in the strategic diagram; empty where uncertain"),
    "quadrant_certainty": ("Certainty", "The share of resamples that put it in that quadrant"),
    "centrality_low": ("Least centrality", "An end of its 90% interval under resampling"),
    "centrality_high": ("Most centrality", "An end of its 90% interval under resampling"),
    "density_low": ("Least density", "An end of its 90% interval under resampling"),
    "density_high": ("Most density", "An end of its 90% interval under resampling"),
    "chance": ("By chance", "The stability that shuffled data reaches"),
    "verdict": ("Verdict", "How far the theme can be trusted"),
    "records": ("Records", "How many records or texts it has"),
    "overall": ("Overall theme", "The theme of all groups together that it belongs to"),
    "statistic": ("Statistic", "Of all links, drawn or not"),
    "value": ("Value", "Of all links, drawn or not"),
    "meaning": ("Meaning", "What the statistic measures"),
    "spelling": ("Spelling", "As it stands in the text"),
    "merged_by": ("Merged as", "Why this spelling counts as the term"),
    "analysed": ("Analysed", "Those that have something to count"),
    "first_year": ("First year", "Of the records that hold it"),
    "median_year": ("Median year", "Of the records that hold it"),
    "last_year": ("Last year", "Of the records that hold it"),
    "document": ("Document", "The name or number of the record or text"),
    "name": ("Name", "In its commonest spelling"),
    "share_elsewhere": ("Share elsewhere", "Of the records of all other themes"),
    "reason": ("Reason", "Why it was left out"),
    "duplicate_of": ("Duplicate of", "The record that was kept in its place"),
    "detail": ("Detail", "The condition that it fails, or what it shares with its duplicate"),
    "group": ("Group", "A value or period of the field that was chosen"),
    "group2": ("Other group", "A value or period of the field that was chosen"),
    "number": ("No.", "Its place in this list"),
    "start": ("Start", "The first year"),
    "end": ("End", "The last year"),
    "nodes": ("Nodes", "In this group's network"),
    "edges": ("Links on the map", "In this group's network"),
    "communities": ("Themes", "In this group's network"),
    "links": ("Links", "In this group's network"),
    "links2": ("Other group's links", "All of them, drawn or not"),
    "modularity": ("Modularity", "How much more weight lies inside themes than by chance"),
    "note": ("Note", "Why the group has no network"),
    "kind": ("Kind", "A term, or a link between two"),
    "count_elsewhere": ("Count elsewhere", "In all other groups"),
    "log_ratio": ("Log ratio", "1 is twice as frequent as elsewhere, and −1 half"),
    "dispersion": ("Clumping", "How far it clumps in a few documents; 1 is not at all"),
    "p": ("p-value", "Small if chance would seldom give such a difference"),
    "q": ("False discovery rate", "Allows for the many tests; up to 0.05 is beyond chance"),
    "beyond_chance": ("Beyond chance", "Ticked if chance hardly explains the difference"),
    "shared_links": ("Shared links", "Those that both networks have"),
    "qap_r": ("QAP r", "The correlation of the two groups' counts"),
    "qap_p": ("QAP p", "Small if they are more alike than unrelated networks"),
    "difference_p": ("p of the difference", "Small if they differ more than random groups"),
    "from_period": ("From", "In the earlier period"),
    "from_theme": ("Earlier number", "In the earlier period"),
    "from_label": ("Earlier theme", "In the earlier period"),
    "from_share": ("Earlier share", "Its part of the whole, from 0 to 1"),
    "to_period": ("To", "In the later period"),
    "to_theme": ("Later number", "In the later period"),
    "to_label": ("Later theme", "In the later period"),
    "to_share": ("Later share", "Its part of the whole, from 0 to 1"),
    "event": ("Change", "What becomes of the theme"),
    "inclusion": ("Inclusion", "The share of the smaller theme's terms that both have"),
    "shared": ("Shared terms", "How many terms both have"),
    "gradual": ("Gradual", "Ticked if the change is beyond chance only over several periods"),
    "total": ("Total", "All that was counted in that year"),
    "relative_frequency": ("Relative frequency", "The count over the year's total"),
    "change": ("Change", "How its use changes over the years"),
    "percent": ("Percent", "Of the group's documents"),
    "residual": ("Residual", "Above 2, the group uses it more than others; below −2, less"),
    "reliable": ("Reliable", "Ticked if the expected counts are large enough for the test"),
    "group_size": ("Group's size", "All the documents of the group"),
})
"""A heading and its meaning. A record's own fields need only their names."""

_THEME_NAME = translatable(("Name", "Yours, or the theme's leading terms"))
_OF_A_RECORD = translatable(("Citations", "How often the record is cited"))
_LINK_ENDS = translatable({
    "source": ("Term", "One end of the link"), "target": ("Other term", "One end of the link"),
})
_OF_A_THEME = {"label": _THEME_NAME} | translatable({
    "records": ("Typical records", "The titles of those that fit it best"),
})
THEME_TABLES = ("communities", "subthemes", "themes", "shares")
_BY_TABLE: dict[str, dict[str, tuple[str, str]]] = {
    **dict.fromkeys(("edges", "links"), _LINK_ENDS),
    **dict.fromkeys(THEME_TABLES, _OF_A_THEME),
    **{name: {"citations": _OF_A_RECORD} for name in ("documents", "records", "most_cited")},
    **{name: translatable({"label": ("Term or link", "In its commonest spelling")})
       for name in ("differences", "keyness")},
    "theme_leaders": translatable({
        "label": ("Theme's name", "Yours, or the theme's leading terms"),
        "kind": ("Kind", "Who writes, where, or what is cited"),
        "share": ("Share", "Of the theme's records"),
    }),
    "nodes": translatable({"rank": ("Rank", "Its place by PageRank")}),
    "groups": translatable({"size": ("Size", "Its words, or its records with keywords")}),
    "bursts": translatable({"weight": ("Weight", "How strong the burst is")}),
}

STATISTICS = translatable({
    "nodes": ("Nodes", "The circles of the map"),
    "links": ("Links", "All of them, drawn or not"),
    "density": ("Density", "The share of all pairs that are linked"),
    "mean_degree": ("Mean degree", "Links of a node"),
    "degree_centralization": ("Degree centralisation", "1 is a star; 0, all degrees equal"),
    "clustering": ("Clustering coefficient", "The mean share of a node's neighbours that link"),
    "transitivity": ("Transitivity", "The share of all pairs of neighbours that link"),
    "mean_distance": ("Mean distance", "Steps between two nodes that reach each other"),
    "diameter": ("Diameter", "The longest such distance"),
    "components": ("Components", "Parts with no link between them"),
    "modularity": ("Modularity", "How much more weight lies inside themes than by chance"),
    "core_fit": ("Fit of core and periphery", "The correlation of counts with coreness"),
    "position_fit": ("Fit of the positions", "How well the links match a core and a periphery"),
    "link_clusters": ("Clusters of links", "Found from the links alone, to check the themes"),
    "link_clusters_modularity": ("Their modularity", "Of those clusters"),
    "link_clusters_agreement": ("Their agreement with the themes", "1 is the same, and 0 chance"),
    "stress": ("Stress", "How far distances in the picture depart from the dissimilarities"),
})

VALUES = translatable({
    "position": {"core": "core", "periphery": "periphery"},
    "verdict": {
        "solid": "solid", "tentative": "tentative", "unstable": "unstable",
        "near-duplicates": "near-duplicates",
    },
    "quadrant": {
        "motor": "motor", "basic": "basic", "niche": "niche",
        "emerging or declining": "emerging or declining",
    },
    "merged_by": {
        "variant": "another spelling", "abbreviation": "abbreviation", "thesaurus": "merged by you",
    },
    "kind": {
        "term": "term", "edge": "link", "author": "author", "institution": "institution",
        "country": "country", "source": "source", "reference": "reference",
    },
    "event": {
        "continue": "continues", "grow": "grows", "shrink": "shrinks", "appear": "appears",
        "vanish": "vanishes", "split": "splits", "merge": "merges", "overlap": "overlaps",
        "split and merge": "splits and merges",
    },
    "change": {
        "rise": "steady rise", "fall": "steady fall", "burst": "burst",
        "period": "one period differs",
    },
    "reason": {
        "duplicate": "Duplicate", "unparsed": "Could not be parsed",
        "screened": "Fails a condition", "dropped": "Left out by you",
    },
    "detail": {
        "DOI": "the same DOI", "accession number": "the same accession number",
        "PubMed id": "the same PubMed number", "id and every cell": "the same in every cell",
        "title, first author and year": "the same title, first author and year",
        "title and abstract": "the same title and abstract",
        "title, issue and page": "the same title, issue and page",
        "its title and abstract still shape the themes":
            "its title and abstract still shape the themes",
    },
})

VALUE_MEANINGS = translatable({
    "verdict": {
        "solid": "It comes back in other samples",
        "tentative": "Its core comes back, but its members shift",
        "unstable": "It may be an accident of this sample",
        "near-duplicates": "It rests on a few near-identical texts",
    },
    "quadrant": {
        "motor": "Central and dense", "basic": "Central, but loose",
        "niche": "Dense, but apart", "emerging or declining": "Neither central nor dense",
    },
})
# fmt: on


def field_name(name: str) -> str:
    """A column of the user's own keeps its name."""
    return say(FIELDS[name]) if name in FIELDS else name


def heading(table: str, column: str) -> tuple[str, str]:
    """The words for a column, and what it means. Both are empty for one that is the user's own."""
    if known := _BY_TABLE.get(table, {}).get(column) or _COLUMNS.get(column):
        return say(known[0]), say(known[1])
    if column in FIELDS:
        return field_name(column), say("As the record gives it")
    if column.startswith("mean_"):
        field = column.removeprefix("mean_").replace("_", " ")
        return say("Mean of {field}", field=field), say("The mean of its records")
    return "", ""


def value_name(column: str, value: str) -> str:
    if column == "reason" and value.startswith("no "):
        fields = value.removeprefix("no ").replace(" and ", " or ").split(" or ")
        return say("Without {fields}", fields=" / ".join(map(field_name, fields)))
    return say(VALUES[column][value]) if value in VALUES.get(column, ()) else value
