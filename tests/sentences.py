"""Find the English sentences that the package passes to `say`, in Python and in JavaScript."""

import ast
import re
from pathlib import Path

import numpy as np

from semnet.network.graph import COPIES
from semnet.options.network import MEASURES
from semnet.refusals import _MESSAGES
from semnet.text.languages import get_language
from semnet.text.languages.other import _NAMES
from semnet.themes.table import quadrants

PACKAGE = Path(__file__).parents[1] / "semnet"


def _literals(node, named):
    """The strings that an expression can have, following names to what the module gives them."""
    match node:
        case ast.Constant(value=str(text)):
            return {text}
        case ast.Name(id=name):
            parts, named = named.get(name, []), named | {name: []}
        case ast.IfExp():
            parts = [node.body, node.orelse]
        case ast.Dict() | ast.BoolOp():
            parts = node.values
        case ast.Tuple() | ast.List():
            parts = node.elts
        case ast.Subscript():
            parts = [node.value]
        case ast.Call(func=ast.Attribute(attr="get" | "items" | "values", value=table)):
            parts = [table, *node.args[1:]]
        case _:
            parts = []
    return {text for part in parts for text in _literals(part, named)}


def _assignments(nodes):
    named = {}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.For | ast.comprehension):
            is_loop = not isinstance(node, ast.Assign)
            target, value = (node.target, node.iter) if is_loop else (node.targets[0], node.value)
            for name in ast.walk(target):
                if isinstance(name, ast.Name):
                    named.setdefault(name.id, []).append(value)
    return named


def in_python():
    """With the nouns of `amount`, as "# noun"."""
    found = set()
    for path in PACKAGE.rglob("*.py"):
        if not re.search(r"\b(say|amount)\(", source := path.read_text("utf-8")):
            continue
        module = ast.parse(source)
        for function in ast.walk(module):
            if not isinstance(function, ast.FunctionDef):
                continue
            named = _assignments(module.body) | _assignments(ast.walk(function))
            for call in ast.walk(function):
                match call:
                    case ast.Call(func=ast.Name(id="say" | "several"), args=[text, *_]):
                        found |= _literals(text, named)
                    case ast.Call(func=ast.Name(id="amount"), args=[_, noun, *_]):
                        found |= {f"# {one}" for one in _literals(noun, named)}
    return found - {""}


def in_scripts():
    scripts = (PACKAGE / "output" / "report" / "assets").rglob("*.js")
    source = "".join(path.read_text("utf-8") for path in scripts)
    nouns = re.findall(r'\bcounted\([^"\n]*?, "([^"]+)"\)', source)
    return {*re.findall(r'\bsay\(\s*"([^"]*)"', source), *(f"# {noun}" for noun in nouns)}


def in_data():
    """Those that reach `say` from another module's tables."""
    languages = [get_language(code) for code in (*_NAMES, "en", "es", "fa", "zh")]
    return {
        *_MESSAGES.values(),
        *("solid", "tentative", "unstable", COPIES),
        *quadrants(np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])),
        *(measure.full_name for measure in MEASURES.values()),
        *(language.name for language in languages),
        *(one.content_description.replace("names", "proper nouns") for one in languages),
    }
