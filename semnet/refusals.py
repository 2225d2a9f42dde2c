"""Why a computation can't be done and what to change, in words. The stages give only facts."""

from typing import Any

from semnet.errors import SemnetError
from semnet.options import Options
from semnet.translation import say

_TOO_LARGE = "A full matrix of {rows:,} by {columns:,} has over {most:,} cells. "
_FEWER_TERMS = "fewer terms with --nodes or --min-frequency."
_ONE_GROUP = "--by {field} gives only one group, {name!r}, and a comparison needs two. "
_MANY_GROUPS = "--by {field} gives {groups:,} groups, and a comparison holds at most {most}. "
_GIVE_YEARS = (
    ": the documents are from {first} to {last}. "
    "Give the years in which new periods begin, or a number of periods."
)

# fmt: off
_MESSAGES = {
    # Languages
    "no_extra": "About {share:.0%} of the text is {language.name}, whose words semnet finds with "
        'an extra. Install it with: pip install "semnet-builder[{language.code}]"',
    "no_extra_on_worker": "A worker of the cluster can't cut {language.name} into words. Install "
        'the extra there too: pip install "semnet-builder[{language.code}]"',
    "no_analyser": "About {share:.0%} of the text is {language.name}, which semnet can't cut into "
        'words. Put spaces between the words with another tool, then add --token-pattern "\\S+".',

    # Terms
    "no_words": "The input has no words. Check it, and for a table the choice of --text-field.",
    "no_speech": "The input has no words inside quotation marks. Leave out --quoted.",
    "no_matches": "--token-pattern {options.token_pattern} matches nothing. Change it.",
    "all_dropped": "All {words:,} words of the input are dropped, as stop words or by another "
        "filter. Try {remedies}.",
    "term_dropped": "{option} {word}: this word is dropped, as a stop word, by its part of speech "
        "or by your lists. Try --pos all --stopwords none.",
    "no_such_term": "{option} {word}: the text has no such term. `semnet tokens` shows what it "
        "became.",
    "term_misspelled": "{option} {word}: the text has no such term. The nearest is {meant}.",
    "terms_too_rare": "No term is as frequent as --min-frequency {asked} asks: the commonest "
        "occurs {highest:,} times. Lower it.",

    # Edges
    "no_edges": "The network has no edges: {cause}",
    "lone_centre": "--around {word} has no links: {cause}",
    "no_neighbours": "--around {word} has no links that pass --min-count {options.min_count} and "
        "the other filters. Try --min-count 1, --measure count or a wider --window.",
    "no_pairs": "no two of the chosen terms occur together. Try a wider --window, more --nodes, "
        "or more text.",
    "one_unit": "the whole input is one window, so every word goes with every other. Try "
        "--window sentence, or --lines if each line is a document.",
    "pairs_too_rare": "no pair occurs more than {times}, and --min-count is {options.min_count}. "
        "Try --min-count {highest}, a wider --window, or more text.",
    "scores_too_low": "the best {options.measure} score is {best:.4g}, below --min-score "
        "{options.min_score:g}. Lower --min-score or leave it out.",
    "no_positive_score": "no pair that reaches --min-count {options.min_count} occurs more often "
        "than chance predicts, so none has a {options.measure} score above 0. Try --measure "
        "count, another --window, or more text.",

    # Limits
    "too_many_nodes": "That would be {nodes:,} nodes, and a network holds at most {most:,}. Lower "
        "--nodes or raise --min-frequency, or use `semnet pairs` for the links alone.",
    "too_many_pairs": "This could count more than {most:,} different pairs or n-grams. Leave out "
        "rare terms with --min-frequency or --nodes, or use a smaller --window.",
    "too_many_distances": "--distances would give {rows:,} rows by {reach} distances. Ask for "
        "fewer with --top, --min-count or --word.",
    "too_many_links": "With this --window, TextRank would link more than {most:,} pairs of words. "
        "Give a number, such as --window 10.",
    "matrix_too_large": _TOO_LARGE + "Keep " + _FEWER_TERMS,
    "write_it_sparse": _TOO_LARGE + "Write it sparse with -o FILE.mtx, or keep " + _FEWER_TERMS,
    "square_too_large": "Square matrices hold at most {most:,} terms, and the network has "
        "{nodes:,}. Use fewer --nodes, or `semnet matrix` with -o FILE.mtx.",
    "walktrap_too_large": "--communities walktrap takes at most {most:,} nodes, and this network "
        "has {nodes:,}. Use --communities leiden, or fewer --nodes.",

    # Groups
    "no_values": "--by {field}: no document has a value for it. Name another field.",
    "one_group": _ONE_GROUP + "Add documents of another group, or name another field.",
    "one_file": _ONE_GROUP + "Give several files, or name another field.",
    "one_folder": _ONE_GROUP + "Put each group in a folder of its own, or name another field.",
    "too_many_periods": _MANY_GROUPS + "Ask for fewer --periods.",
    "too_many_groups": _MANY_GROUPS + "Use a field with fewer values, or sort the files into "
        "folders for --by folder; `semnet keywords --by {field}` takes any number of groups.",
    "no_years": "--periods needs years, and --by {field} has values such as {examples}. Use --by "
        "year, or omit --periods.",
    "period_count": "--periods {periods}: the documents are from {years} different years. Ask for "
        "at least 2 periods and at most {years}.",
    "period_form": "--periods {periods} is neither one number of periods nor a list of years. "
        "Write it as --periods 4, or as --periods 1978,1992.",
    "empty_period": "--periods {periods} leaves no document in the period from {start}"
        + _GIVE_YEARS,
    "one_period": "--periods {periods} leaves only one period" + _GIVE_YEARS,
    "group_without_terms": "It has no terms.",
    "group_of_one_window": "All its terms are in one document, and that is the window.",
    "no_shared_network": "All groups together give no network to lay out. {cause}",

    # An earlier study, and the user's names for themes
    "no_earlier_study": "--like {folder}: there is no {file} in it. Give the folder of a study "
        "that `semnet build` wrote with its tables.",
    "name_without_term": "--theme-names: line {line} needs two columns, a term of the theme and, "
        "after a tab or comma, the theme's name.",
    "names_unused": "These --theme-names found no theme of their own, as none of their terms is "
        "drawn in one: {names}. Give a term from each theme's row in communities.csv.",

    # Bins and cross-tabulations
    "no_numbers": "--bins needs numbers, and --by {field} has values such as {examples}. Name a "
        "numeric field, or omit --bins.",
    "one_bin": "The cut points {bins} leave only one bin, as the values of {field} are {span}. "
        "Give values within that range, or a number of bins from 2 to 12.",
    "crosstab_too_large": "{terms:,} terms by {groups:,} groups are over 5 million rows. Use a "
        "field with fewer values, or keep " + _FEWER_TERMS,
    "too_many_to_plot": "--plot draws at most {most} groups, and there are {groups:,}. Use "
        "--periods, --bins or --where, or a field with fewer values.",
    "nothing_to_plot": "--plot: these terms hardly differ between the groups, so there is no "
        "{figure} to draw. Try more terms with --top, or --plot-kind heatmap.",

    # A user's own network
    "needs_text": "{option} needs texts or records, and the input is a network ({format}). Leave "
        "it out. To keep less of a network, use --nodes, --edges, --links-per-node or --min-score.",
    "not_ordered": "--ordered gives a direction to an edge list, and this input ({format}) has "
        "none. Leave it out.",
    "negative_weights": "Communities and centralities need positive weights, and the number of "
        "links with a negative one is {links:,}. Add --min-score 0 to leave them out.",
    "no_links_left": "No link of the network is left. Lower --min-score, raise --nodes, or "
        "--exclude fewer.",
    "given_too_large": "The network has {nodes:,} nodes, and semnet takes at most {most:,}. Keep "
        "the leading ones with --nodes.",

    # Sweeps
    "one_setting": "There is only one setting, and a sweep compares several. Name more --measures "
        "or, for running text, --windows.",
    "no_setting_works": "No setting gives a network. {cause}",
}
# fmt: on


class Refusal(SemnetError):
    def __init__(self, kind: str, **facts: Any) -> None:
        super().__init__(say(_MESSAGES[kind], **facts))

    def __reduce__(self) -> tuple[Any, ...]:
        # It may be raised on a cluster's worker.
        return SemnetError, (str(self),)


def nothing_kept(options: Options, words: int, is_text: bool) -> Refusal:
    if not words:
        cause = "no_matches" if options.token_pattern else "no_speech" if options.quoted else ""
        return Refusal(cause or "no_words", options=options)
    remedies = {
        "--stopwords none": options.stopwords != "none",
        "--pos all": options.pos != ("all",) and is_text,
        "without --exclude": bool(options.exclude),
        "without --thesaurus": bool(options.thesaurus),
    }
    return Refusal("all_dropped", words=words, remedies=" ".join(filter(remedies.get, remedies)))
