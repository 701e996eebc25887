"""Checks of the source itself, for mistakes that show on only some versions of Python."""

import ast

import pytest

from tests.support import ROOT

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def targets(comprehension):
    return {
        name.id for loop in comprehension.generators for name in ast.walk(loop.target) if isinstance(name, ast.Name)
    }


def names_outside_comprehensions(node, context, hidden=frozenset()):
    """Yield the names that are read or written under this node, but for those that a comprehension binds."""
    if isinstance(node, COMPREHENSIONS):
        hidden = hidden | targets(node)
    if isinstance(node, ast.Name) and isinstance(node.ctx, context) and node.id not in hidden:
        yield node.id
    if isinstance(node, ast.arg) and context is ast.Store:
        yield node.arg
    for child in ast.iter_child_nodes(node):
        yield from names_outside_comprehensions(child, context, hidden)


def shadowed_free_variables(source):
    """Return each line and name where a comprehension's variable is also a free variable of its function.

    From Python 3.12 such a comprehension is inlined, and may hide the free variable (python/cpython#121377).
    """
    found = []
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, FUNCTIONS):
            free = set(names_outside_comprehensions(function, ast.Load))
            free -= set(names_outside_comprehensions(function, ast.Store))
            inlined = [node for node in ast.walk(function) if isinstance(node, COMPREHENSIONS[:3])]
            found += [(node.lineno, name) for node in inlined for name in sorted(targets(node) & free)]
    return found


def test_the_check_finds_a_shadowed_free_variable():
    source = "def outer(x):\n def inner():\n  return [x for x in 'ab'], all(x for _ in 'ab')\n"
    assert shadowed_free_variables(source) == [(3, "x")]
    assert shadowed_free_variables(source.replace("x for x", "y for y")) == []


@pytest.mark.parametrize("folder", ["csp_puzzles", "models", "scripts"])
def test_no_comprehension_shadows_a_free_variable(folder):
    found = {str(path): shadowed_free_variables(path.read_text("utf-8")) for path in (ROOT / folder).rglob("*.py")}
    assert {path: places for path, places in found.items() if places} == {}
