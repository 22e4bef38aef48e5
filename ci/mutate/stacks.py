"""Samples, and the patterns of expectations. This matcher shares no code with the harness's."""
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

KERNEL_MODULE = "[kernel.kallsyms]"
ERROR_PREFIX = "[unwind-error:"
WORKLOADS = Path(__file__).resolve().parents[2] / "workloads"


class Frame(NamedTuple):
    function: str = ""
    module: str = ""
    inlined: bool = False
    address: int = 0  # a frame that a damage made up has none of these
    mapping_id: int = 0
    file: str = ""
    line: int = 0

    @property
    def in_kernel(self) -> bool:
        return self.module == KERNEL_MODULE


Frames = tuple[Frame, ...]  # the root first


@dataclass(frozen=True)
class Sample:
    frames: Frames
    count: int
    pid: int
    tid: int
    thread_name: str
    weight_ns: int  # what the time column gives each of them


@cache
def glob_matches(glob: str, text: str) -> bool:
    expression = "".join({"*": ".*", "?": "."}.get(c, re.escape(c)) for c in glob)
    return re.fullmatch(expression, text, re.DOTALL) is not None


@cache
def place_of(marker: str) -> tuple[str, int]:
    """The base name and the line of a marker. The bundled workloads use each name once."""
    [place] = [(path.name, number) for path in WORKLOADS.glob("*/*.*")
               for number, line in enumerate(path.read_text().splitlines(), 1)
               if line.endswith(f" line={marker}")]
    return place


def split_word(word: str) -> tuple[str, str]:
    """The function and the module of FUNCTION@MODULE."""
    function, at, module = word.rpartition("@")
    return (function, module) if at and module != "plt" else (word, "")


def frame_from_word(word: str) -> Frame:
    """A frame that the word matches. A bare * gives one with no name."""
    if word == "<error>":
        return Frame(ERROR_PREFIX + "internal]")
    word, _, marker = word.partition("@line=")
    file, line = place_of(marker) if marker else ("", 0)
    function, module = (part.replace("?", "x") for part in split_word(word))
    module = KERNEL_MODULE if module == "kernel" else module.replace("*", "x")
    return Frame(function.replace("*", "x") if function.strip("*") else "", module,
                 file=file, line=line)


def function_matches(glob: str, name: str) -> bool:
    """It knows the spellings of the reference profiler: those of C++, and of three perf maps."""
    found = re.fullmatch(r"(?:JS|LazyCompile|Function):[*~^+']*(\S*) .*", name) or re.fullmatch(
        r"py::([^:]*):.*", name) or re.fullmatch(r"(?:[\w.\[\]]+ )?(.+?)\([^()]*\)", name)
    return glob_matches(glob, name) or bool(found and glob_matches(glob, found[1]))


@cache
def word_matches(word: str, frame: Frame) -> bool:
    is_error = frame.function.startswith(ERROR_PREFIX)
    if is_error or word == "<error>":
        return is_error and word == "<error>"
    word, _, marker = word.partition("@line=")
    if marker and place_of(marker) != (frame.file.rpartition("/")[2], frame.line):
        return False
    function, module = split_word(word)
    if (module == "kernel") != frame.in_kernel:
        return False
    if not function_matches(function or "*", frame.function):
        return False
    path = frame.module.removesuffix(" (deleted)")
    return module in ("", "kernel") or (
        path != "" and glob_matches(module, path if "/" in module else path.rpartition("/")[2]))


class Sequence:
    """One alternative of a pattern. Bit i of a set of states means that i frames fit so far."""

    def __init__(self, words: list[str]) -> None:
        self.steps: list[str] = []
        self.waiting = int(words[0] != "^")
        self.states_before: dict[str, int] = {}
        for word in words:
            if word == "...":
                self.waiting |= 1 << len(self.steps)
            elif word not in ("^", "$"):
                self.add_step(word)
        if words[-1] != "$":
            self.waiting |= 1 << len(self.steps)
        self.sees_kernel = any(word.endswith("@kernel") for word in self.states_before)

    def add_step(self, word: str) -> None:
        repeated = re.fullmatch(r"(.*)\{(\d+)\}", word)
        word, times = (repeated[1], int(repeated[2])) if repeated else (word, 1)
        states = ((1 << times) - 1) << len(self.steps)
        self.states_before[word] = self.states_before.get(word, 0) | states
        self.steps += [word] * times

    def matches(self, frames: Frames) -> bool:
        states = 1
        for frame in frames:
            if self.sees_kernel or not frame.in_kernel:
                fitting = sum(bits for word, bits in self.states_before.items()
                              if word_matches(word, frame))
                states = (states & fitting) << 1 | states & (-1 if frame.inlined else self.waiting)
        return bool(states >> len(self.steps))

    def example(self) -> Frames:
        return tuple(map(frame_from_word, self.steps))


class Pattern:
    """From a list of words, a list of such lists, or one word."""

    def __init__(self, written: Any) -> None:
        lists = [[written]] if isinstance(written, str) else written
        lists = lists if isinstance(lists[0], list) else [lists]
        self.sequences = [Sequence([str(word) for word in words]) for words in lists]
        self.answers: dict[Frames, bool] = {}

    def matches(self, frames: Frames) -> bool:
        if frames not in self.answers:
            self.answers[frames] = any(sequence.matches(frames) for sequence in self.sequences)
        return self.answers[frames]
