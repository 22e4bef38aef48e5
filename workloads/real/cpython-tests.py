"""Quick parts of CPython's own test suite, about frames, generators, exceptions, hooks and the
collector. They look closely at the interpreter's state, so they notice a profiler that changes it.
"""
import importlib
import importlib.util
import unittest

import flametest

MODULES = [f"test.test_{name}" for name in (
    "bisect", "class", "contextlib", "coroutines", "exception_variations", "frame", "genexps",
    "raise", "scope", "sys_setprofile", "with", "yield_from")]


def run_test_suite() -> None:
    for name in MODULES:
        result = unittest.TestResult()
        unittest.defaultTestLoader.loadTestsFromName(name).run(result)
        for test, trace in result.errors + result.failures:
            raise flametest.Harmed(f"{test.id()} failed: {trace.splitlines()[-1]}")
        case.progress()


with flametest.Case() as case:
    if not (importlib.util.find_spec("test") and all(map(importlib.util.find_spec, MODULES))):
        raise flametest.Skip("this Python lacks its test suite: install libpython3.11-testsuite")
    for module in MODULES:
        importlib.import_module(module)
    case.gate()
    for count in case.phase("tests"):
        for _ in range(count):
            run_test_suite()
