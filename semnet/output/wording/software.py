"""The libraries whose version can change a study's numbers. run.json lists all the others too."""

from semnet.messages import commas, say
from semnet.options import Options
from semnet.study.facts import RunFacts, versions

_OF_LANGUAGES = {
    "zh": ("rjieba", "jieba", "opencc"),
    "ja": ("sudachipy", "sudachidict_core"),
    "ko": ("kiwipiepy",),
}


def software(options: Options, facts: RunFacts) -> str:
    names = ["semnet", "python", "numpy", "scipy", "igraph"]
    for code in facts.languages:
        names += _OF_LANGUAGES.get(code, ("simplemma",))
    if facts.items:
        names.append("wordfreq")
    if options.tokenizer == "nltk":
        names.append("nltk")
    if options.normalize == "stem" or facts.field:
        names.append("pystemmer")
    known = versions()
    used = (f"{name} {known[name]}" for name in dict.fromkeys(names) if name in known)
    return say("Software: {versions}.", versions=commas(used))
