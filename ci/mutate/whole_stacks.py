"""Damages one frame of the workload in half of the samples, for cases that are not native code.

No expectation says where, so this measures the checks on the whole profile. Some of it makes
stacks that the program could have, such as one more turn of a recursion, which no check may fail.
"""
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from .damage import Rounder
from .files import CaseFiles
from .stacks import Frame, Frames

OWN_FILE = re.compile(r"\.files/|^(workload|flametest[^/]*)/.*\.go$")
OWN_NAME = re.compile(r"\.files/|^\S+ (Main|flametest\.)(?!\S*\$\$Lambda)")
MOST_THAT_MAY_PASS = 0.25
ENOUGH_TO_TELL = 200


def is_own(frame: Frame) -> bool:
    return bool(OWN_FILE.search(frame.file) or OWN_NAME.search(frame.function))


def put(frames: Frames, at: int, *new: Frame) -> Frames:
    return frames[:at] + new + frames[at + 1:]


def invent(frames: Frames, at: int, _: int) -> Frames:
    return put(frames, at, Frame("never_called"), frames[at]._replace(inlined=False))


def swap(frames: Frames, at: int, caller: int) -> Frames:
    return put(put(frames, at, frames[caller]), caller, frames[at])


def move_line(frames: Frames, at: int, _: int) -> Frames:
    line = frames[at].line
    return put(frames, at, frames[at]._replace(line=line and line + 2))


def move_file(frames: Frames, at: int, _: int) -> Frames:
    """A perf map has the file in the name."""
    name, file = (re.sub(r"[^/]+(?=\.(py|go|[cm]?js)\b[^/]*$)", "elsewhere", text)
                  for text in (frames[at].function, frames[at].file))
    name = name if "/" in name else frames[at].function
    return put(frames, at, frames[at]._replace(function=name, file=file))


# Each gets the index of a frame of the workload, and that of the one above it.
DAMAGES: dict[str, Callable[[Frames, int, int], Frames]] = {
    "invented": invent,
    "doubled": lambda frames, at, _: put(frames, at, frames[at], frames[at]),
    "dropped": lambda frames, at, _: put(frames, at),
    "swapped": swap,
    "on a wrong line": move_line,
    "in a wrong file": move_file,
}


def damage_stack(frames: Frames, kind: str, seed: str) -> Frames:
    """Stacks with the same functions are damaged alike, as a profiler's bug would do it."""
    own = [i for i, frame in enumerate(frames) if is_own(frame)]
    if len(own) < 2 or any("ft_warm_up" in frames[i].function for i in own):
        return frames
    choice = zlib.crc32(f"{seed} {kind} {len(own)}".encode()) % (len(own) - 1)
    return DAMAGES[kind](frames, own[choice + 1], own[choice])


def mutants_of(files: CaseFiles, seed: str) -> Iterator[tuple[str, CaseFiles]]:
    """Leaves out a damage that changes little, as a wrong line does in a profile with none."""
    for kind in DAMAGES:
        half, samples, changed = Rounder(0.5), [], 0
        for sample in files.samples:
            count, frames = half.scale(sample.count), damage_stack(sample.frames, kind, seed)
            samples += [replace(sample, count=sample.count - count),
                        replace(sample, count=count, frames=frames)]
            changed += count * (frames != sample.frames)
        if changed >= max(20, sum(sample.count for sample in files.samples) / 10):
            yield kind, replace(files, samples=samples)


def summarise(outcomes: list[tuple[str, str, bool]]) -> list[str]:
    """Of a case, a damage and whether the profile passed. Prints them, and returns the problems."""
    passed = [(case, kind) for case, kind, has_passed in outcomes if has_passed]
    kinds = Counter(kind for _, kind in passed)
    if outcomes:
        print(f"mutate: {len(passed)} of {len(outcomes)} profiles pass with half of their stacks "
              "damaged", *(f"{count} with a frame {kind}" for kind, count in kinds.items()),
              sep="; ")
    if len(outcomes) >= ENOUGH_TO_TELL and len(passed) > MOST_THAT_MAY_PASS * len(outcomes):
        return [f"{case}: it passes with a frame {kind}, as too many do" for case, kind in passed]
    return []
