"""Bring semnet/messages/zh.po in line with the source: add new keys, and drop unused ones.

python -m tools.update_catalogue

Babel's own extractor takes only a literal in the call. This one also follows a name to a table of
sentences in the same module.
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "semnet"
CATALOGUE = PACKAGE / "messages" / "zh.po"
_STRING = r'"(?:[^"\\]|\\.)*"'

Values = dict[str, list[ast.expr]]
"""What each name is given in a module or function."""


class Key(NamedTuple):
    id: str | tuple[str, str]
    context: str | None = None


def _literals(node: ast.expr, named: Values) -> set[str]:
    """The strings that an expression can have."""
    parts: list[ast.expr] = []
    match node:
        case ast.Constant(value=str(text)):
            return {text} - {""}
        case ast.Name(id=name):
            parts, named = named.get(name, []), named | {name: []}
        case ast.IfExp():
            parts = [node.body, node.orelse]
        case ast.Dict() | ast.BoolOp():
            parts = node.values
        case ast.Tuple() | ast.List():
            parts = node.elts
        case ast.BinOp(op=ast.BitOr()):
            parts = [node.left, node.right]
        case ast.Subscript():
            parts = [node.value]
        case ast.Call(func=ast.Attribute(attr="get" | "items" | "values", value=table)):
            parts = [table, *node.args[1:]]
    return {text for part in parts for text in _literals(part, named)}


def _assignments(nodes: Iterator[ast.AST]) -> Values:
    named: Values = {}
    for node in nodes:
        match node:
            case ast.Assign(targets=[target, *_], value=value):
                pass
            case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
                pass
            case _:
                continue
        for name in ast.walk(target):
            if isinstance(name, ast.Name):
                named.setdefault(name.id, []).append(value)
    return named


def _amount(noun: str, plural: str = "") -> Key:
    return Key(("{count:,} " + noun, "{count:,} " + (plural or f"{noun}s")))


def _python_keys(source: str) -> Iterator[Key]:
    module = ast.parse(source)
    constants = _assignments(iter(module.body))
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    for scope in (module, *functions):
        named = constants if scope is module else constants | _assignments(ast.walk(scope))
        for call in ast.walk(scope):
            match call:
                case ast.Call(func=ast.Name(id="say" | "translatable" | "several"), args=[key, *_]):
                    yield from map(Key, _literals(key, named))
                case ast.Call(func=ast.Name(id="amount"), args=[_, noun, *plural]):
                    plurals = [text for one in plural for text in _literals(one, named)]
                    yield from (_amount(one, *plurals) for one in _literals(noun, named))
                case ast.Call(func=ast.Name(id="countable"), args=[noun]):
                    for one in _literals(noun, named):
                        yield from (Key(one), _amount(one))


def _script_keys(source: str) -> Iterator[Key]:
    yield from (Key(json.loads(key)) for key in re.findall(rf"\bsay\(\s*({_STRING})", source))
    yield from map(_amount, re.findall(r'\bcounted\([^"\n]*?, "([^"]+)"\)', source))
    # A label on the workbench's page may need other words than the same English in a report.
    for key in re.findall(rf"\bt\(\s*({_STRING})", source):
        singular, _, plural = json.loads(key).partition("|")
        yield Key((singular, plural) if plural else singular, "page")


def used_keys() -> dict[Key, list[str]]:
    """Each with the files that use it."""
    files: dict[Key, list[str]] = {}
    for suffix, keys_in in ((".py", _python_keys), (".js", _script_keys)):
        for path in sorted(PACKAGE.rglob(f"*{suffix}")):
            for key in sorted(set(keys_in(path.read_text("utf-8"))), key=str):
                files.setdefault(key, []).append(path.relative_to(PACKAGE).as_posix())
    return files


def updated() -> Catalog:
    with CATALOGUE.open("rb") as file:
        old = read_po(file)
    new = Catalog("zh", header_comment=old.header_comment, project="semnet", fuzzy=False)
    new.mime_headers = old.mime_headers
    for key, files in sorted(used_keys().items(), key=lambda item: str(item[0])):
        known = old.get(key.id, key.context)
        places = [(file, 0) for file in files]
        new.add(key.id, known.string if known else None, places, context=key.context).flags.clear()
    return new


def write(catalogue: Catalog) -> None:
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)


if __name__ == "__main__":
    write(updated())
