"""The control of each option: its screen, its label and the words for its values."""

from typing import Any

from semnet.messages import say, translatable
from semnet.options.network import MEASURES

_BY_SCREEN = translatable(
    {
        "data": {
            "text_field": "What to analyse",
            "keyword_field": "What to analyse",
            "sheet": "Sheet",
            "language": "Language",
            "keyword_separator": "Separator of keywords",
            "encoding": "Encoding",
            "keep_duplicates": "Keep duplicate records",
            "lines": "Each line of a text file is a document",
            "split": "Cut long texts",
            "id_field": "Column that names a record",
            "quoted": "Only text inside quotation marks",
            "tokenizer": "Cut into words by",
        },
        "records": {
            "where": "By field",
            "drop_records": "Left out by you",
            "speakers": "Who speaks",
        },
        "map": {
            "items": "Make a map of",
            "counting": "Each record counts",
            "nodes": "Terms on the map",
            "links_per_node": "Links for each term",
            "resolution": "Number of themes",
            "window": "Window in which terms meet",
            "measure": "A link is strong when its terms",
            "pos": "Words to count",
            "phrases": "Join key phrases into single terms",
            "negation": "Keep negated words apart",
            "keep_references": "Keep references and repeated passages",
            "around": "Only around this term",
            "depth": "Steps from that term",
            "min_frequency": "Least frequency of a term",
            "min_count": "Least count of a link",
            "min_score": "Least strength of a link",
            "ordered": "Links have a direction",
            "dissimilarities": "Small numbers are close ties",
            "normalize": "Forms of a word",
            "merge": "Abbreviations",
            "stopwords": "Stop words",
            "themes": "Find themes from",
            "meaning": "Texts are alike by",
            "communities": "Clustering method",
            "layout": "Layout",
            "resamples": "Resamples behind stability",
            "seed": "Random seed",
            "exclude": "Dropped terms",
            "thesaurus": "Thesaurus",
            "dictionary": "Phrases to keep whole",
            "only_terms": "The only terms to count",
            "theme_names": "Names of themes",
        },
        "concepts": {"concepts": "Concepts", "concept_unit": "“and” and “not” look within a"},
        "keywords": {"method": "Method", "top": "How many"},
        "groups": {"by": "Group by", "periods": "Periods or ranges", "bins": "Periods or ranges"},
        "finish": {
            "width": "Width",
            "size_by": "Size shows",
            "color_by": "Colour shows",
            "wording": "Legends in",
            "greyscale": "Greyscale",
            "excerpts": "With passages",
        },
    }
)
LABELS = {name: label for labels in _BY_SCREEN.values() for name, label in labels.items()}

_CHOICES = translatable(
    {
        "items": {
            "terms": "Words or keywords",
            "authors": "Authors who write together",
            "institutions": "Institutions that work together",
            "countries": "Countries that work together",
            "sources": "Journals with like references",
            "references": "References cited together",
            "cited-authors": "Authors cited together",
            "cited-sources": "Journals cited together",
        },
        "counting": {"full": "In full for each link", "fractional": "As one, shared among links"},
        "links_per_node": {
            "2": "Few: its best 2",
            "3": "Some: its best 3",
            "6": "Many: its best 6",
            "0": "All",
        },
        "resolution": {
            "0.7": "Fewer and broader",
            "1": "As found",
            "1.5": "More and narrower",
            "2": "Many and narrow",
        },
        "window": {
            "1": "Side by side",
            "2": "Within 2 words of each other",
            "5": "Within 5 words of each other",
            "10": "Within 10 words of each other",
            "sentence": "In the same sentence",
            "paragraph": "In the same paragraph",
            "document": "In the same document",
        },
        "measure": {
            "llr": "Surely attract (log-likelihood)",
            "count": "Meet often (count)",
            "cosine": "Share their uses (cosine, Ochiai)",
            "jaccard": "Seldom occur apart (Jaccard)",
            "association": "Beat chance (association strength)",
            "npmi": "Are exclusive (normalised PMI)",
        },
        "pos": {
            "content": "Nouns, names and adjectives",
            "noun,propn": "Nouns and names",
            "noun,propn,adj,verb": "Nouns, names, adjectives and verbs",
            "all": "All words",
        },
        "min_frequency": {"1": "Any", "price": "By Price's rule", "donohue": "By Donohue's rule"},
        "normalize": {
            "lemma": "Merge plurals and inflections",
            "stem": "Merge words with one stem",
            "lower": "Merge only upper and lower case",
            "none": "Keep all apart",
        },
        "merge": {"all": "Merge with their long forms", "basic": "Keep apart"},
        "stopwords": {"builtin": "Built-in list", "none": "None"},
        "themes": {"corpus": "All terms of the documents", "links": "The links on the map"},
        "meaning": {"builtin": "Shared words and meaning", "none": "Shared words alone"},
        "communities": {
            "leiden": "Leiden",
            "louvain": "Louvain",
            "walktrap": "Walktrap",
            "infomap": "Infomap",
        },
        "layout": {
            "forceatlas2": "ForceAtlas2",
            "spring": "Fruchterman–Reingold",
            "kamada-kawai": "Kamada–Kawai",
            "mds": "Multidimensional scaling",
        },
        "method": {"phrases": "Key phrases", "tfidf": "TF-IDF", "textrank": "TextRank"},
    }
)


def choices(name: str) -> dict[str, str]:
    """The words for an option's values, in the order of its menu."""
    offered = _CHOICES.get(name, {})
    worded = {value: say(offered[value]) for value in offered}
    if name == "measure":
        others = {key: say(one.full_name) for key, one in MEASURES.items() if key not in worded}
        worded |= {key: text[0].upper() + text[1:] for key, text in others.items()}
    return worded


def control_words() -> dict[str, Any]:
    return {
        "labels": {name: say(label) for name, label in LABELS.items()},
        "screens": {name: screen for screen, labels in _BY_SCREEN.items() for name in labels},
        "choices": {name: [*choices(name).items()] for name in _CHOICES},
    }
