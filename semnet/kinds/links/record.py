"""Two items are linked by each record that lists both."""

from collections.abc import Iterator

from semnet.kinds.links.cooccurrence import Cooccurrences
from semnet.messages import say
from semnet.options import Options
from semnet.study.facts import RunFacts
from semnet.study.study import CorpusStudy


class InRecord(Cooccurrences):
    @classmethod
    def suits(cls, study: CorpusStudy) -> bool:
        return not study.items.in_sentences

    @classmethod
    def describe_counting(cls, options: Options, facts: RunFacts) -> Iterator[str]:
        yield say(
            "Two keywords were counted as co-occurring once for each record that listed both."
        )
