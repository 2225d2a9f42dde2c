"""Where the records are in nested data, by one rule for JSON and XML.

XML comes here as JSON would have it. An element's own text is under the key "".
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from semnet.messages import abridged, say
from semnet.readers.formats.cells import cell_value
from semnet.readers.records.columns import word_count
from semnet.readers.records.fields import TABLE, Record, field_key

Node = dict[str, Any]

MAX_DEPTH = 12
_SAMPLED = 200
_TITLES = {*TABLE.aliases["title"], "titles", "titleinfo"} - {"displayname"}
_TEXTS = set(TABLE.aliases["text"])
_CONTENT = {*_TITLES, *TABLE.aliases["abstract"], *_TEXTS, "displayname"}
# Lists that hold records even if they have only one, or lie in one page of several.
_OF_RECORDS = frozenset(
    "results result data records record items item entry documents docs hits".split()
)
# Lists that describe a record, though their items may have titles too.
_OF_ONE_RECORD = re.compile(
    r"ref|cit|relat|author|creator|contrib|name|subject|keyword|concept|title|descript|abstract|"
    r"link|rights|fund|identif|note$"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class RecordPath:
    """The records are the children of the nodes at `path`, or with no path the roots."""

    path: tuple[str, ...] | None = None
    names: frozenset[str] = frozenset()
    fields: frozenset[str] = frozenset()
    left_out: tuple[str, ...] = ()
    """Other lists with prose in them."""

    @property
    def remark(self) -> str:
        if not self.left_out:
            return ""
        names, others = abridged(sorted(self.names), 3), abridged(self.left_out, 5)
        return say("read the records in {names}, and not {others}", names=names, others=others)

    def holds(self, name: str, item: Any) -> bool:
        """Records may have several names: "book" and "article", or each its own id."""
        if name in self.names:
            return True
        shared = item.keys() & self.fields if isinstance(item, dict) else set()
        return len(shared) * 2 > max(len(item) if shared else 0, len(self.fields) / 2) or (
            bool(shared) and _has(item, _TITLES) and not _TITLES.isdisjoint(map(field_key, shared))
        )

    def items(self, root: Any) -> Iterator[Any]:
        nodes = _listed(root)
        if self.path is None:
            yield from nodes
            return
        for node in nodes:
            parents = [node]
            for step in self.path:
                parents = [i for p in parents if isinstance(p, dict) for i in _listed(p.get(step))]
            children = [(n, v) for p in parents if isinstance(p, dict) for n, v in p.items()]
            found = [
                self._named(name, item, isinstance(value, list))
                for name, value in children
                for item in _listed(value)
                if self.holds(name, item)
            ]
            is_page = isinstance(node, dict) and (found or not _has(node, _CONTENT))
            yield from found if is_page else [node]

    def _named(self, name: str, item: Any, is_listed: bool) -> Any:
        if isinstance(item, dict) and len(self.names) > 1:
            return {"list" if is_listed else "id": name} | item
        return item


def find_records(roots: Sequence[Any]) -> RecordPath:
    """Go down through the wrappers, to the first thing that repeats and is no mere page."""
    nodes = [node for root in roots for node in _listed(root) if isinstance(node, dict)]
    place, path, name, left_out = RecordPath(), tuple[str, ...](), "", list[str]()
    repeats = len(nodes) > 1
    while len(path) < MAX_DEPTH and (children := _children(nodes := nodes[:_SAMPLED])):
        weights = {child: _weight(items) for child, items in children.items()}
        titled = {child for child, items in children.items() if _is_titled(items[0], 3)}
        best = max(weights, key=lambda child: (child in titled, weights[child]))
        keys = (key for item in children[best][:_SAMPLED] if isinstance(item, dict) for key in item)
        inner = RecordPath(path, frozenset([best]), frozenset(keys))
        alike = {child: its for child, its in children.items() if inner.holds(child, its[0])}
        items = [item for its in alike.values() for item in its]
        is_list = len(items) > len(nodes) or field_key(best) in _OF_RECORDS
        is_list = is_list or any(isinstance(node.get(best), list) for node in nodes)
        some = [item for item in items[:_SAMPLED] if isinstance(item, dict)]
        has_content = any(_is_titled(item, 3) or _has(item, _CONTENT) for item in some)
        is_bulk = sum(weights[child] for child in alike) * 2 > _weight(nodes)
        if name != "channel" and any(_has(node, _CONTENT) for node in nodes):
            # A feed has a title, like its entries. A post has a text, like its comments.
            is_post = any(_has(node, _TEXTS) for node in nodes)
            is_feed = best in titled or (is_bulk and (has_content or any(map(_has_prose, some))))
            is_feed = is_feed and not is_post and not _OF_ONE_RECORD.match(best.lower())
            if not is_feed or (repeats and name != "feed"):
                break
        elif repeats:
            is_paged = best in titled or field_key(best) in _OF_RECORDS
            if not is_paged or any(map(_has_prose, nodes)):
                break
        elif not (has_content or is_bulk):
            break
        left_out += [
            child
            for child, others in children.items()
            if child not in alike and others[1:] and any(map(_has_prose, others[:_SAMPLED]))
        ]
        if is_list:
            place = replace(inner, names=frozenset(alike), left_out=tuple(left_out))
            if len(alike) > 1:
                break
        nodes = [item for item in items if isinstance(item, dict)]
        path, name, repeats = (*path, best), best, repeats or len(items) > 1
    return place


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _children(nodes: Sequence[Node]) -> dict[str, list[Any]]:
    """What may be records or hold them: nodes, and lists of texts."""
    children: dict[str, list[Any]] = defaultdict(list)
    for node in nodes:
        for name, value in node.items():
            items = _listed(value)
            if any(isinstance(item, dict) for item in items) or (
                items[1:] and any(map(_is_prose, items[:_SAMPLED]))
            ):
                children[name] += items
    return children


def _weight(value: Any, depth: int = 0) -> float:
    """About how many characters of text it has."""
    if isinstance(value, str):
        return len(value)
    if not isinstance(value, dict | list) or not value or depth > 2 * MAX_DEPTH:
        return 1
    some = list(islice(value.values() if isinstance(value, dict) else value, _SAMPLED))
    return sum(_weight(inner, depth + 1) for inner in some) * len(value) / len(some)


def _has(node: Any, fields: set[str]) -> bool:
    """Whether it has such a field. "content" and "body" may be wrappers instead."""
    return isinstance(node, dict) and any(
        field_key(name) in _TITLES or any(map(_is_text, _listed(value)[:1]))
        for name, value in node.items()
        if field_key(name) in fields
    )


def _is_titled(node: Any, depth: int) -> bool:
    if not isinstance(node, dict) or _has(node, _TITLES):
        return isinstance(node, dict)
    inner = (item for value in islice(node.values(), _SAMPLED) for item in _listed(value)[:1])
    return depth > 0 and any(_is_titled(item, depth - 1) for item in inner)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, dict) and "" in value)


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and word_count(value[:200]) > 3


def _has_prose(item: Any) -> bool:
    values = item.values() if isinstance(item, dict) else [item]
    return any(_is_prose(v.get("") if isinstance(v, dict) else v) for v in values)


def flattened(item: Node | str) -> Record:
    """Nested values under dotted names, as OpenAlex names the columns of its CSV."""
    record: Record = {}
    _flatten(item, "", record, False, 0)
    return record


def _flatten(value: Any, name: str, record: Record, in_list: bool, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            return
        if isinstance(value, dict):
            for key, inner in value.items():
                _flatten(
                    inner,
                    f"{name}.{key}" if name and key else name or key,
                    record,
                    in_list,
                    depth + 1,
                )
            return
        if not value:
            record.setdefault(name, [])
        for inner in value:
            _flatten(inner, name, record, True, depth + 1)
        return
    text = str(cell_value(value))
    # JSON can spell half of a surrogate pair, as in a tweet cut short; no file can hold that.
    text = text if text.isascii() else _SURROGATE.sub("\ufffd", text)
    name = name or ("own text" if "text" in record else "text")
    if not in_list:
        record[name] = text
    elif text and isinstance(listed := record.setdefault(name, []), list):
        listed.append(text)
