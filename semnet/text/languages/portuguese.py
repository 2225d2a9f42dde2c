"""Portuguese, of Brazil and of Portugal."""

import re
from typing import ClassVar

from semnet.text.languages.base import Language, LemmaRules, Negator, word_pairs
from semnet.text.languages.resources import KnownWords
from semnet.text.tokens import TAG

_INFINITIVE = ("ar", "er", "ir", "or", "ôr")
_PRONOUNS = re.compile(r"(?:-(?:me|te|se|n?[oa]s?|vos|lhes?|l[oa]s?))+(?:-\w{1,4})?$")
_BEFORE_PRONOUN = word_pairs("á>ar ê>er í>ir ô>ôr")
# Each ending of a plural, and those that its singular may have. The likeliest comes first.
_PLURALS = word_pairs(
    """ões>ão ães>ão,ãe ais>al,ai éis>el óis>ol,ói uis>ul veis>vel eis>il,ei,el ns>m,n res>r,re
    zes>z,ze eses>ês,ese ses>se,s is>i,il s>"""
)
_UNCHANGED = frozenset(
    """país mês mais demais deus gás lápis vírus ônibus atlas cais férias óculos simples caos
    status campus ténis tênis bónus bônus diabetes pires arredores parabéns menos
    prestes""".split()
)
_FEMININES = word_pairs(
    "boa>bom má>mau europeia>europeu européia>europeu judia>judeu alemã>alemão cristã>cristão"
)
_IRREGULAR_VERBS = word_pairs(
    """foi>ser foram>ser era>ser são>ser é>ser vai>ir vão>ir feito>fazer dito>dizer visto>ver
    posto>pôr aberto>abrir escrito>escrever morto>morrer eleito>eleger preso>prender quer>querer
    dado>dar previsto>prever composto>compor exposto>expor proposto>propor"""
)


def _singular(word: str, known: KnownWords) -> str:
    """Only the number changes: política is not político, nor professora professor."""
    if "-" in word:
        listed = known.listed(word)
        return listed or "-".join(part and _singular(part, known) for part in word.split("-"))
    if not word.endswith("s") or word.endswith(("ês", "ss")) or word in _UNCHANGED or len(word) < 4:
        return word
    ending = next(filter(word.endswith, _PLURALS))
    singulars = [word.removesuffix(ending) + end for end in _PLURALS[ending].split(",")]
    listed = known.listed(word, "")
    if listed == word and not word.endswith(("as", "es", "os", "ais")):
        return word
    return listed if listed in singulars else known.commonest(singulars)


def _masculine(word: str, known: KnownWords) -> str:
    start, hyphen, last = word.rpartition("-")
    if start and last:
        return start + hyphen + _masculine(last, known)
    word = _singular(word, known)
    if word in _FEMININES or not word.endswith("a") or word.endswith(("ista", "ícola", "crata")):
        return _FEMININES.get(word, word)
    stem = word[:-1]
    if word.endswith(("dora", "tora", "sora")) or known.listed(word) == stem:
        return stem
    if word.endswith("esa") and known.listed(word[:-3] + "ês"):
        return word[:-3] + "ês"
    is_regular = word.endswith(("ada", "ida", "ica", "iva", "osa", "ana", "ária", "íssima"))
    is_known = known.listed(stem + "o") and known.commonness(stem + "o") + 12 >= known.commonness(
        word
    )
    return stem + "o" if is_regular or is_known else word


def _infinitive(word: str, known: KnownWords) -> str:
    if (bare := _PRONOUNS.sub("", word)) and bare != word:
        is_cut_short = "-l" in word and "-lh" not in word
        word = bare[:-1] + _BEFORE_PRONOUN.get(bare[-1], bare[-1]) if is_cut_short else bare
    if verb := _IRREGULAR_VERBS.get(word) or _IRREGULAR_VERBS.get(re.sub("[ao]s?$", "o", word)):
        return verb
    listed = known.listed(word, word).lower()
    # The dictionary has one lemma a form: conta only as a noun.
    stem = re.sub(r"(?:[aií]d[ao]s?|[aeo]s?)$", "", word)
    relatives = (known.listed(stem + ending, "") for ending in ("ar", "er", "ir", "am", "em"))
    verbs = [verb for verb in relatives if verb.endswith(_INFINITIVE) and len(stem) > 1]
    guess = known.commonest(verbs) if verbs and stem != word else ""
    if listed.endswith(_INFINITIVE) and known.commonness(listed) + 15 > known.commonness(guess):
        return listed
    return guess or listed


class Portuguese(Language):
    code = "pt"
    name = "Portuguese"
    snowball = "portuguese"
    has_headings = True
    negators = (
        Negator(
            "não|nunca|jamais|nem|tampouco",
            "não {}",
            over="me|te|se|nos|lhes?|[oa]s?|nada|tão|muito|uma?|é|era|eram|são|foi|foram"
            r"|est(?:á|ão|ava|avam|eve)|(?:parec|fic)\pL+",
            unless=r" não (?:\pL+ )?(?:só|somente|apenas|obstante) ",
        ),
        Negator("nada", "não {}", negates="ADJ"),
    )
    lemma_rules: ClassVar[LemmaRules] = {
        TAG["NOUN"]: _singular,
        TAG["ADJ"]: _masculine,
        TAG["VERB"]: _infinitive,
        TAG["AUX"]: _infinitive,
    }
