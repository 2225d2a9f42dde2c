"""The keywords that authors or indexers have given to records."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from semnet.batches import Annotated, annotate
from semnet.errors import SemnetError
from semnet.kinds.items import Items, Settings, ThemeEvidence, describe_abbreviations, merge_notes
from semnet.kinds.items.capitals import Uses, count_capitals, restyled
from semnet.messages import countable, option, say, sentences
from semnet.messages.references import Citations
from semnet.options import Options
from semnet.options.commands import COMMANDS, check_options
from semnet.options.running import RunOptions
from semnet.options.terms import TermOptions, TextOptions, VariantOptions
from semnet.readers import Corpus
from semnet.readers.records.parts import without_joiners
from semnet.study.facts import RunFacts
from semnet.study.request import Request
from semnet.study.study import CorpusStudy
from semnet.terms import Terms, find_variants, make_terms
from semnet.terms.lists import read_word_lists
from semnet.terms.variants.groups import Variants
from semnet.text.settings import TextSettings

_MERGING = {
    "lemma": "Keywords that differed only in case, number, hyphenation or script were merged.",
    "lower": "Keywords that differed only in case were merged.",
    "none": "Keywords were taken as written.",
}


class Keywords(Items):
    noun = countable("keyword")
    token_noun = countable("keyword use")
    field = "keywords"

    def defaults(self, request: Request, corpus: Corpus) -> Settings:
        by_command: dict[str, Settings] = {
            "matrix": {},
            "ngrams": {"measure": "cosine", "n": (1, 1), "min_count": 1},
        }
        by_command |= {
            command: {"measure": "cosine", "min_count": 1}
            for command in ("build", "compare", "sweep")
        }
        return {"normalize": "lemma", **by_command.get(request.command, {"measure": "cosine"})}

    def fixed_options(self, request: Request) -> Settings:
        fixed = super().fixed_options(request)
        try:
            check_options(request.command, request.settled({"n": (1, 1)}, fixed))
            if request.chosen.get("n", (1, 1)) != (1, 1):
                raise SemnetError(say("{--n} above 1 needs words in their order."))
        except SemnetError as error:
            remedy = say(
                "This input is read as lists of keywords, whose window is the record. For its "
                "running text, name the column with {--text-field}."
            )
            raise SemnetError(sentences([error.args[0], remedy])) from None
        return fixed

    def idle_options(self, corpus: Corpus) -> Iterator[tuple[str, str]]:
        yield "window within concept_unit", say("in lists of keywords, the window is the record")
        yield (
            "pos dictionary phrases keep_references",
            say("in lists of keywords, each keyword is one term"),
        )

    def styled(
        self, request: Request, options: Options, corpus: Corpus, items: Annotated, terms: Terms
    ) -> Terms:
        is_drawn = COMMANDS[request.command].writes_folder or options.plot
        if options.normalize == "none" or self.is_fixed or not is_drawn:
            return terms
        words = request.memory(_words, corpus, TextOptions.of(options), run=RunOptions.of(options))
        return request.memory(_in_one_style, terms, request.memory(count_capitals, items, words))

    def notes(self, terms: Terms, options: Options) -> Iterator[str]:
        return merge_notes(terms, option("normalize", "lower"))

    def theme_evidence(self, study: CorpusStudy) -> ThemeEvidence:
        """The words of the titles, abstracts and keywords, less those that the user drops."""
        options, memory = study.options, study.memory
        words = memory(_words, study.corpus, TextOptions.of(options), run=RunOptions.of(options))
        if words is None:
            return super().theme_evidence(study)
        dropped = {label for label, replacement in study.lists.thesaurus if not replacement}
        unwanted = frozenset({*options.exclude, *dropped, *study.lists.stopwords})
        return ThemeEvidence(memory(_stems, words, memory(_variants, words), unwanted), True)

    def describe(self, options: Options, facts: RunFacts, cite: Citations) -> Iterator[str]:
        yield say(_MERGING.get(options.normalize, _MERGING["lemma"]))
        yield from describe_abbreviations(facts)


def _words(corpus: Corpus, options: TextOptions, run: RunOptions) -> Annotated | None:
    """Without tagging, which would take most of the time and tell little more."""
    text = corpus.with_text()
    settings = TextSettings(replace(options, keep_references=True), tagged=False)
    return None if text is None else annotate(text, settings, run)


def _in_one_style(terms: Terms, spellings: dict[str, Uses]) -> Terms:
    own = set(terms.settings.replacements.values())
    return replace(terms, restyle=partial(restyled, spellings, own))


def _variants(words: Annotated) -> Variants:
    return find_variants(words, VariantOptions(normalize="stem"), False)


def _stems(words: Annotated, variants: Variants, dropped: frozenset[str]) -> Terms:
    exclude = tuple(sorted(filter(str.strip, map(without_joiners, dropped))))
    options = TermOptions(normalize="stem", pos=("all",), exclude=exclude)
    return make_terms(words, options, read_word_lists(options), False, variants=variants)
