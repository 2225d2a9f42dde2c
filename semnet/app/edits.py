"""What each of the user's edits does to a study's word lists, options and picture."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from semnet import Picture, SemnetError
from semnet.app.history import History, Step
from semnet.app.settings import Settings, changed, check_list_name, checked, entries, with_entries
from semnet.app.snapshot import Snapshot
from semnet.app.theme_names import known_names, raised, renamed, without_names
from semnet.messages import say
from semnet.options import Options
from semnet.options.commands import LISTS
from semnet.options.running import FigureOptions

LONGEST_NAME, LONGEST_SPEAKER = 200, 80
_COMMA = re.compile("[,،] |、")


class Editor:
    """Each public method is an edit, and gives the next step."""

    def __init__(self, history: History, snapshot: Snapshot) -> None:
        step, self._earlier = history.current, history.steps[: history.at + 1]
        self._snapshot, self._settings = snapshot, step.settings
        self._network, self._vocabulary = snapshot.network, snapshot.vocabulary
        self._picture = self._network.picture
        names = known_names(step, self._network)
        self._step = replace(step, like=self._picture, names=names, added=())

    def drop(self, terms: list[str]) -> Step:
        if "concepts" in self._settings:
            return self._next(self._excluding(terms), self._named(terms))
        return self._next(self._replacing(terms, ""), self._named(terms))

    def drop_keyword(self, keyword: str) -> Step:
        """A key phrase need not be a term of the map."""
        if term := self._vocabulary.find(_name(keyword)):
            return self.drop([term])
        return self._next(self._excluding([keyword]), keyword)

    def merge(self, terms: list[str], name: str) -> Step:
        """Several terms may take a new name, but a single one needs another to join."""
        if len(terms) == 1 and self._vocabulary.find(_name(name)) is None:
            raise SemnetError(say("The study has no term {term!r} to merge it into.", term=name))
        return self._merged(terms, name)

    def rename(self, term: str, name: str) -> Step:
        return self._merged([term], name)

    def split(self, spelling: str) -> Step:
        """Remove the line that merged it or, if semnet did, add one that keeps it as it is."""
        lines = entries(self._settings, "thesaurus")
        others = [line for line in lines if line[0].lower() != spelling.lower()]
        lines = others if others != lines else [*lines, [_name(spelling)] * 2]
        return self._next(with_entries(self._settings, "thesaurus", lines), spelling)

    def accept(self, lines: list[list[str]]) -> Step:
        """Suggestions, each a label and its replacement."""
        lines = [[_name(label), _name(replacement)] for label, replacement in lines]
        return self._adding("thesaurus", lines, abridged_subject([label for label, _ in lines]))

    def reject(self, labels: list[str]) -> Step:
        step = self._next(self._settings, abridged_subject(labels))
        return replace(step, rejected=[*step.rejected, *map(_name, labels)])

    def reconsider(self, labels: list[str]) -> Step:
        step = self._next(self._settings, abridged_subject(labels))
        return replace(step, rejected=[label for label in step.rejected if label not in labels])

    def keep_whole(self, phrase: str) -> Step:
        return self._adding("dictionary", [[_name(phrase)]], phrase)

    def leave_out(self, documents: list[str]) -> Step:
        return self._adding("drop_records", [[id] for id in documents], abridged_subject(documents))

    def take_back(self, name: str, firsts: list[str]) -> Step:
        """Remove the entries of a list that begin with these cells."""
        if name == "exclude":
            staying = [term for term in self._settings.get(name, ()) if term not in firsts]
            return replace(self.options({name: staying or None}), subject=abridged_subject(firsts))
        rows = [row for row in entries(self._settings, name) if row[0] not in firsts]
        return self._next(with_entries(self._settings, name, rows), abridged_subject(firsts))

    def set_list(
        self, name: str, rows: list[list[str]], was: list[list[str]] | None = None
    ) -> Step:
        """`was` is the list that the user began from. What else has changed since then stays."""
        check_list_name(name)
        now = entries(self._settings, name)
        if was is not None:
            rows = [row for row in rows if row in now or row not in was]
            rows += [row for row in now if row not in was]
        return self._next(checked(with_entries(self._settings, name, rows)), "")

    def add_to_list(self, name: str, rows: list[list[str]]) -> Step:
        """A row takes the place of any that begins alike."""
        new = {row[0].lower() for row in rows}
        old = [row for row in entries(self._settings, name) if row[0].lower() not in new]
        return self.set_list(name, old + rows)

    def screen(self, add: str = "", remove: str = "", bound: str = "") -> Step:
        """Add or remove one condition. A `bound`, such as "year>=", replaces the one before it."""
        where = [one for one in self._settings.get("where", ()) if one not in (add, remove)]
        where = [one for one in where if not (bound and one.startswith(bound))]
        return self.options({"where": [*where, add] if add else where or None})

    def name_speaker(
        self, name: str, speaker: str = "", turn: str | None = None, file: str | None = None
    ) -> Step:
        """Give the name to one `turn`, or to those of a `speaker` in one `file` or in all."""
        name, records = _name(name, LONGEST_SPEAKER), self._snapshot.of_corpus().records
        speakers = {id: one.speaker.casefold() for id, one in records.turns.items()}
        own = [id for id in speakers if speakers[id] == speaker.casefold()]
        chosen = [id for id in own if turn in (None, id) and file in (None, records.turns[id].file)]
        if not chosen:
            raise SemnetError(say("The study was changed in another tab. Check it, and try again."))
        rows = records.speaker_list(dict.fromkeys(chosen, name))
        settings = with_entries(self._settings, "speakers", map(list, rows))
        # Someone who is left out stays so under a new name.
        if (was := f"speaker!={speaker}") in (where := settings.get("where", [])):
            where = [one for one in where if one != was or len(chosen) < len(own)]
            if name.casefold() not in {*speakers.values()} - {speaker.casefold()}:
                where.append(f"speaker!={name}")
            settings = changed(settings, {"where": where or None})
        return self._next(settings, f"{speaker} → {name}".strip())

    def options(self, changes: Mapping[str, Any]) -> Step:
        step = self._next(changed(self._settings, changes), "")
        return replace(step, like=self._picture_for(step.settings))

    def name_theme(self, term: str, name: str) -> Step:
        """Name the theme of this term. Without a name it is called after its terms again."""
        nodes = self._network.graph.nodes
        [number] = nodes["community"][nodes["id"] == term]
        return renamed(
            self._step, self._network, int(number), name.strip() and self._theme_name(name)
        )

    def name_subtheme(self, term: str, name: str) -> Step:
        """Make a theme of this term's subtheme, or add it to the theme that has this name."""
        return raised(self._step, self._network, term, self._theme_name(name))

    def move(self, term: str, x: float, y: float, relative: bool = False) -> Step:
        if relative:
            [place] = (place for place in self._picture.places if place.id == term)
            x, y = place.x + x, place.y + y
        step = self._next(self._settings, self._named([term]))
        return replace(step, like=self._picture.dragged(term, x, y))

    def arrange(self) -> Step:
        return replace(self._step, subject="", like=replace(self._picture, pinned=frozenset()))

    def _next(self, settings: Settings, subject: str) -> Step:
        """A new list of theme names takes the place of the names that were given here."""
        is_same = settings.get("theme_names") == self._settings.get("theme_names")
        names = self._step.names if is_same else ()
        return replace(self._step, settings=settings, subject=subject, names=names)

    def _excluding(self, terms: list[str]) -> Settings:
        return changed(self._settings, {"exclude": [*self._settings.get("exclude", ()), *terms]})

    def _merged(self, terms: list[str], name: str) -> Step:
        name = _name(name)
        if "concepts" in self._settings:
            rows = entries(self._settings, "concepts")
            rows = [[name if concept in terms else concept, words] for concept, words in rows]
            settings = with_entries(self._settings, "concepts", rows)
        else:
            settings = self._replacing(terms, name)
        step = self._next(settings, f"{self._named(terms)} → {name}")
        return replace(step, like=self._place_merged_node(settings, terms, name))

    def _theme_name(self, shown: str) -> str:
        """The page shows a name with the commas of its own language."""
        labels = self._network.communities["label"]
        by_terms = {tuple(_COMMA.split(label)): label for label in labels}
        return str(by_terms.get(tuple(_COMMA.split(_name(shown))), _name(shown)))

    def _picture_for(self, settings: Settings) -> Picture:
        """Settings that were tried before bring back the picture that they had when last left."""
        wanted = _deciding(settings)
        if wanted == _deciding(self._settings):
            return self._picture
        for step, following in reversed([*pairwise(self._earlier)]):
            if _deciding(step.settings) == wanted and (picture := following.like):
                for place in self._picture.places:
                    if place.id in self._picture.pinned:
                        picture = picture.dragged(place.id, place.x, place.y)
                then, now = ({one.name for one in it.names} for it in (following, self._step))
                return without_names(picture, then - now)
        return self._picture

    def _adding(self, name: str, rows: list[list[str]], subject: str) -> Step:
        return replace(self.add_to_list(name, rows), subject=subject)

    def _named(self, terms: list[str]) -> str:
        return abridged_subject(self._vocabulary.labels(terms))

    def _replacing(self, terms: list[str], name: str) -> Settings:
        """With thesaurus lines that turn the terms into `name`, or drop them if it is empty.

        Earlier lines that led to these terms now lead straight to the name, so no chain is a loop.
        """
        find = self._vocabulary.find
        lines = entries(self._settings, "thesaurus")
        targets = {to for _, to in lines if to and name and find(to) in terms}
        replaced = {text.lower() for text in (*terms, name)}
        lines = [
            [label, name if to in targets else to]
            for label, to in lines
            if label.lower() not in replaced or label == to == name
        ]
        for term, label in zip(terms, self._vocabulary.labels(terms), strict=True):
            # A line that replaces a text by itself would split it from its variants.
            lines += [[text, name] for text in (term, label) if text != name][:1]
        return with_entries(self._settings, "thesaurus", lines)

    def _place_merged_node(self, settings: Settings, terms: list[str], name: str) -> Picture:
        """The term under its new name stands where the largest of the old ones stood."""
        heir, picture = self._snapshot.vocabulary_with(settings).find(name), self._picture
        if heir is None:
            return picture
        if not (merged := [place for place in picture.places if place.id in (heir, *terms)]):
            return picture
        former = max(merged, key=lambda place: place.size)
        staying = [place for place in picture.places if place.id != heir]
        pinned = picture.pinned - {*terms} | ({heir} if former.id in picture.pinned else set())
        places = sorted([*staying, former._replace(id=heir)])
        return replace(picture, places=tuple(places), pinned=pinned)


def _deciding(settings: Settings) -> Settings:
    """The options that decide the themes, but for the lists, which grow as the user cleans."""
    others = (*LISTS, *vars(FigureOptions()), "exclude", "layout", "size_by", "excerpts")
    usual = json.loads(json.dumps(vars(Options())))
    return {
        name: value
        for name, value in settings.items()
        if name not in others and value != usual[name]
    }


def edited(history: History, snapshot: Snapshot, action: str, arguments: Mapping[str, Any]) -> Step:
    if action.startswith("_") or action not in vars(Editor):
        raise SemnetError(say("There is no edit called {action!r}.", action=action))
    edit: Callable[..., Step] = getattr(Editor(history, snapshot), action)
    try:
        return replace(edit(**arguments), action=action)
    except SemnetError:
        raise
    except (AttributeError, LookupError, StopIteration, TypeError, ValueError) as error:
        raise SemnetError(
            say("That edit doesn't fit the study as it now is ({error}).", error=str(error))
        ) from error


def _name(text: str, most: int = LONGEST_NAME) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= most:
        raise SemnetError(say("Give a name of 1 to {most} characters.", most=most))
    return name


def abridged_subject(names: Sequence[str]) -> str:
    """It is stored with the step, so it has no words of either language."""
    return ", ".join(names[:3]) + (f" +{len(names) - 3:,}" if len(names) > 3 else "")
