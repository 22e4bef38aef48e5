"""What a launcher does first: it skips a case that the build or the interpreter cannot host."""
import importlib.machinery
import os
import sys
from types import TracebackType
from typing import Any, NoReturn, Optional


import flametest


def skip(reason: str) -> None:
    with flametest.Case():
        raise flametest.Skip(reason)


def skip_interpreter(wanted: str) -> None:
    skip(f"it needs {wanted}, and the launch command started {sys.executable}, "
         f"which is {sys.version.split()[0]}; start {{interpreter}}")


def insist_on(interpreter: str) -> None:
    """A launch command with a Python of its own can profile the default build, but no other."""
    started = os.path.realpath("/proc/self/exe")
    # One in a virtual environment may be a copy.
    if os.path.getsize(started) != os.path.getsize(interpreter):
        skip(f"the launch command started {started}, not {interpreter}; start {{interpreter}}")


def refuse_extensions() -> None:
    """A static interpreter has no symbols for an extension to link against."""

    class NoExtension(ImportError, flametest.Skip):
        """Much of the standard library does without an extension that it cannot import."""

    def refuse(_: Any, spec: importlib.machinery.ModuleSpec) -> NoReturn:
        raise NoExtension(f"a static interpreter cannot load the extension {spec.name}")

    def report(kind: type[BaseException], error: BaseException,
               trace: Optional[TracebackType]) -> None:
        if isinstance(error, NoExtension):
            skip(str(error))
        sys.__excepthook__(kind, error, trace)

    setattr(importlib.machinery.ExtensionFileLoader, "create_module", refuse)
    sys.excepthook = report
