"""Two words are linked where they stand near each other."""

from collections.abc import Iterator

from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.messages import say
from semnet.options import Options
from semnet.study.facts import RunFacts
from semnet.study.study import CorpusStudy


class InWindow(Cooccurrences):
    @classmethod
    def suits(cls, study: CorpusStudy) -> bool:
        return study.items.in_sentences

    @classmethod
    def describe_counting(cls, options: Options, facts: RunFacts) -> Iterator[str]:
        if isinstance(options.window, str):
            yield say(
                "Two terms were counted as co-occurring once for each {unit} with both.",
                unit=say(facts.noun if options.window == "document" else options.window),
            )
            return
        near = say("stood at most {count} words apart", count=options.window)
        yield say(
            "Two terms were counted as co-occurring whenever they {near} in the same {unit}; "
            "removed words kept their positions.",
            near=say("were adjacent") if options.window == 1 else near,
            unit=say(options.within),
        )
        if options.ordered:
            yield say("The two orders of a pair were counted separately.")
