"""The user's names for themes. A name stays with its theme, and waits while that is gone.

The option --theme-names lists just the names on show, by their themes' present terms, so that the
command line gives the same names without the workbench's history. A name that joins themes or
raises a subtheme is only in that list, and stays there as it was written.
"""

from dataclasses import replace

from semnet import Network, Picture
from semnet.app.history import Step, ThemeName
from semnet.app.settings import Settings, entries, with_entries
from semnet.options.network import ThemeOptions

NAMING_TERMS = 5
"""So many of a theme's terms are listed for its name, so that it outlasts the loss of some."""
JOINING_TERMS = 3
"""And so many where it is joined, so that a theme with a single term is not taken for a stray."""
_SAME_THEME = 0.4
"""The overlap of terms at which a theme is taken for the one that was named."""


def known_names(step: Step, network: Network) -> tuple[ThemeName, ...]:
    """With those on show that came from a list, as in a study that `build` made."""
    listed = {name for _, name in entries(step.settings, "theme_names")}
    new = listed - {one.name for one in step.names} - _regrouping(network)
    members = _members(network)
    return step.names + tuple(
        ThemeName(label, members[number], _method(step.settings))
        for number, label in _labels(network).items()
        if label in new
    )


def waiting_names(step: Step, network: Network) -> list[str]:
    return sorted({one.name for one in step.names} - {"", *_labels(network).values()})


def renamed(step: Step, network: Network, number: int, name: str) -> Step:
    """A name that came along from a narrower or broader theme still belongs to that one."""
    labels, terms, method = _labels(network), _members(network)[number], _method(step.settings)
    former = labels[number]
    if former in _regrouping(network) or (name != former and name in labels.values()):
        its_terms = _rows_of(step, network, former)
        step = _with_rows(step, network, former, [])
        return _joining(step, network, name, its_terms) if name else replace(step, subject=former)

    def is_replaced(one: ThemeName) -> bool:
        overlap = _overlap(one.terms, terms)
        is_of_it = one.name in (former, name) if one.name else overlap >= _SAME_THEME
        return overlap == 1 or (is_of_it and one.method == method)

    names = [one for one in step.names if not is_replaced(one)]
    if name or former in (one.name for one in names):
        names.append(ThemeName(name, terms, method))
    rows = [row for row in entries(step.settings, "theme_names") if row[1] not in (former, name)]
    return replace(
        step,
        settings=with_entries(step.settings, "theme_names", rows),
        like=network.picture.labelled({number: name}),
        names=tuple(names),
        subject=name or former,
    )


def raised(step: Step, network: Network, term: str, name: str) -> Step:
    return _joining(step, network, name, [f"subtheme: {term}"])


def _joining(step: Step, network: Network, name: str, terms: list[str]) -> Step:
    """Give the name to these terms' themes, beside the theme that has it already."""
    rows = [row for row in entries(step.settings, "theme_names") if row[0] not in terms]
    step = replace(step, settings=with_entries(step.settings, "theme_names", rows))
    terms = _rows_of(step, network, name) + terms
    return replace(_with_rows(step, network, name, terms), subject=name)


def _rows_of(step: Step, network: Network, name: str) -> list[str]:
    """The entries that stand for the theme of this name."""
    if name in _regrouping(network):
        return [term for term, to in entries(step.settings, "theme_names") if to == name]
    numbers = [number for number, label in _labels(network).items() if label == name]
    return [term for number in numbers for term in _members(network)[number][:JOINING_TERMS]]


def _with_rows(step: Step, network: Network, name: str, terms: list[str]) -> Step:
    rows = [row for row in entries(step.settings, "theme_names") if row[1] != name]
    return replace(
        step,
        settings=with_entries(step.settings, "theme_names", rows + [[one, name] for one in terms]),
        like=without_names(step.like or network.picture, {name}),
        names=tuple(one for one in step.names if one.name != name),
    )


def without_names(picture: Picture, names: set[str]) -> Picture:
    return picture.labelled({theme.number: "" for theme in picture.themes if theme.label in names})


def _regrouping(network: Network) -> set[str]:
    return {*network.graph.naming.joined, *network.graph.naming.raised}


def without_chance_joins(step: Step, network: Network) -> Step:
    """Where a named theme has fallen apart, its old terms must not join the pieces again."""
    if not (joining := _regrouping(network) & {one.name for one in step.names}):
        return step
    rows = [row for row in entries(step.settings, "theme_names") if row[1] not in joining]
    return replace(step, settings=with_entries(step.settings, "theme_names", rows))


def with_names_placed(step: Step, network: Network) -> Step:
    """With the list that puts each name on its theme in the step's `network`."""
    if not step.names or not step.like:
        return step
    members, own = _members(network), {one.name for one in step.names}
    placed = _placed(step, step.like, network)
    rows = [[term, name] for at, name in placed.items() for term in members[at][:NAMING_TERMS]]
    rows = [row for row in rows if row[1]]
    rows += [row for row in entries(step.settings, "theme_names") if row[1] not in own]
    shown = {number: label for number, label in _labels(network).items() if label in own}
    settings = with_entries(step.settings, "theme_names", rows)
    if settings == step.settings and shown == placed:
        return step
    # The list alone says where these names go, and not the earlier picture.
    return replace(step, settings=settings, like=without_names(step.like, own))


def _placed(step: Step, like: Picture, network: Network) -> dict[int, str]:
    """A name claims the theme that takes over its colour, and any that is like the one it was
    given to. Names that were given at the present resolution go first, then those on show."""
    method, heirs = _method(step.settings), like.match_themes(network.graph)
    labels, taken, claims = _labels(network), _regrouping(network), []
    members = {at: terms for at, terms in _members(network).items() if labels[at] not in taken}
    for one in step.names:
        is_at_home = one.method == method
        for number, terms in members.items():
            if one.name and number in heirs and heirs[number].theme.label == one.name:
                claims.append((0 if is_at_home else 1, -heirs[number].overlap, number, one.name))
            if (overlap := _overlap(one.terms, terms)) >= _SAME_THEME and (one.name or is_at_home):
                claims.append((0 if is_at_home else 2, -overlap, number, one.name))
    placed: dict[int, str] = {}
    for *_, number, name in sorted(claims):
        if not name or name not in placed.values():
            placed.setdefault(number, name)
    return dict(sorted(placed.items()))


def _method(settings: Settings) -> str:
    names = ("themes", "communities", "resolution")
    return " ".join(str(settings.get(name, getattr(ThemeOptions, name))) for name in names)


def _members(network: Network) -> dict[int, tuple[str, ...]]:
    """Each theme's terms, the leading ones first."""
    ids, themes = network.graph.nodes["id"], network.graph.nodes["community"]
    # The terms that all themes share have the number 0.
    return {number: tuple(ids[themes == number]) for number in set(themes.tolist()) - {0}}


def _labels(network: Network) -> dict[int, str]:
    themes = network.communities
    return dict(zip(themes["community"].tolist(), themes["label"], strict=True))


def _overlap(first: tuple[str, ...], second: tuple[str, ...]) -> float:
    return len({*first} & {*second}) / len({*first, *second})
