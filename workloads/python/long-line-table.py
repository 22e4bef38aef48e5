"""A tool has put thousands of statements into a function, as a template engine or a test runner
does. Their lines jump far, both ways, so the call comes tens of kilobytes into the line table."""
# generated: padded_function
import ast
import inspect
import sys
from typing import Any

import flametest

STATEMENTS = 2000
FAR_LINE = 70_000  # more than 16 bits hold


def spin_after_padding(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def padded_function(rounds: int) -> None:
    if rounds < 0:
        pass
    spin_after_padding(rounds)  # line=after-padding


def pad_function() -> Any:
    tree = ast.parse(inspect.getsource(padded_function))
    ast.increment_lineno(tree, padded_function.__code__.co_firstlineno - 1)
    branch = next(node for node in ast.walk(tree) if isinstance(node, ast.If))
    branch.body = ast.parse("rounds += 1\n" * STATEMENTS).body
    ast.increment_lineno(branch.body[STATEMENTS // 2], FAR_LINE)
    for statement in branch.body[::10]:
        ast.increment_lineno(statement, 300)
    names = dict(globals())
    exec(compile(tree, __file__, "exec"), names)
    return names["padded_function"]


with flametest.Case() as case:
    padded = pad_function()
    table = getattr(padded.__code__, "co_linetable" if sys.version_info >= (3, 10) else "co_lnotab")
    flametest.prove(len(table) > 4096, f"the table has only {len(table)} bytes")
    case.gate()
    for count in case.phase("padded"):
        padded(count)
