"""The kinds of damage, which ci/tests/witnesses/README.md describes. Each is a map with a verb."""
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .files import CaseFiles, MutateError
from .stacks import Frame, Frames, Pattern, Sample, Sequence, frame_from_word, glob_matches
from .stacks import word_matches

Damage = dict[str, Any]
STRANGER_PID = 2**22 + 1  # past the kernel's limit, so that no truth has it


def positions(word: str, frames: Frames) -> list[int]:
    return [i for i, frame in enumerate(frames) if word_matches(word, frame)]


def cut_callers(frames: Frames, damage: Damage) -> Frames:
    found = positions(damage["cut_callers"], frames)
    return frames[found[-1]:] if found else frames


def cut_callees(frames: Frames, damage: Damage) -> Frames:
    found = positions(damage["cut_callees"], frames)
    return frames[:found[-1] + 1] if found else frames


def rename(frames: Frames, damage: Damage) -> Frames:
    new = frame_from_word(damage["to"])
    return tuple(new._replace(module=new.module or frame.module, inlined=frame.inlined)
                 if word_matches(damage["rename"], frame) else frame for frame in frames)


def unmap(frames: Frames, damage: Damage) -> Frames:
    return tuple(Frame() if word_matches(damage["unmap"], frame) else frame for frame in frames)


def remove(frames: Frames, damage: Damage) -> Frames:
    return tuple(frame for frame in frames if not word_matches(damage["remove"], frame))


def swap(frames: Frames, damage: Damage) -> Frames:
    first, second = damage["swap"]
    other = {first: second, second: first}
    return tuple(f._replace(function=other.get(f.function, f.function)) for f in frames)


def insert(frames: Frames, damage: Damage) -> Frames:
    found = positions(damage["before"], frames)[:1] if "before" in damage else [0]
    new = (frame_from_word(damage["insert"]),)
    return frames[:found[0]] + new + frames[found[0]:] if found else frames


def replace_stack(_: Frames, damage: Damage) -> Frames:
    new = damage["with"]
    return new if isinstance(new, tuple) else Sequence(new).example() if new else ()


def double(frames: Frames, damage: Damage) -> Frames:
    found = positions(damage["double"], frames)
    return frames[:found[-1] + 1] + frames[found[-1]:] if found else frames


def reverse(frames: Frames, damage: Damage) -> Frames:
    found = positions(damage["reverse"], frames)
    other = dict(zip(found, reversed(found)))
    return tuple(frames[other.get(i, i)] for i in range(len(frames)))


def misplace(frames: Frames, damage: Damage) -> Frames:
    return tuple(frame._replace(line=frame.line + damage.get("lines", 0),
                                file=damage.get("file", frame.file))
                 if word_matches(damage["misplace"], frame) else frame for frame in frames)


def new_pid(files: CaseFiles, role: str) -> int:
    return STRANGER_PID if role == "stranger" else files.pids(role)[0]


FRAME_VERBS: dict[str, Callable[[Frames, Damage], Frames]] = {
    "cut_callers": cut_callers, "cut_callees": cut_callees, "rename": rename, "unmap": unmap,
    "remove": remove, "swap": swap, "insert": insert, "replace": replace_stack,
    "double": double, "reverse": reverse, "misplace": misplace,
    "keep_innermost": lambda frames, damage: frames[-damage["keep_innermost"]:],
}

SAMPLE_VERBS: dict[str, Callable[[Sample, Damage, CaseFiles], Sample]] = {
    "drop": lambda sample, damage, files: replace(sample, count=0),
    "scale": lambda sample, damage, files: sample,  # `by` does it
    "move": lambda sample, damage, files: replace(sample, pid=new_pid(files, damage["to"])),
    "name_thread": lambda sample, damage, files: replace(sample, thread_name=damage["to"]),
    "set_tid": lambda sample, damage, files: replace(sample, tid=damage["to"]),
    "weigh": lambda sample, damage, files: replace(sample, weight_ns=damage["to"]),
}

VERBS_WITH_A_PATTERN = {"replace", *SAMPLE_VERBS}
OPTIONS = {"in", "process", "thread_name", "portion", "by", "to", "with", "before", "set", "lines",
           "file"}


class Rounder:
    """Scales counts and carries the remainder on, so that many small counts scale truly."""

    def __init__(self, factor: float) -> None:
        self.factor = factor
        self.owed = 0.5

    def scale(self, count: int) -> int:
        whole, self.owed = divmod(self.owed + count * self.factor, 1)
        return int(whole)


def select(files: CaseFiles, keys: Damage, *patterns: Any) -> list[bool]:
    """For each sample, whether it matches all patterns and the `process` and `thread_name`."""
    pids = set(files.pids(keys.get("process")))
    compiled = [Pattern(pattern) for pattern in patterns if pattern is not None]
    return [sample.pid in pids and glob_matches(keys.get("thread_name", "*"), sample.thread_name)
            and all(pattern.matches(sample.frames) for pattern in compiled)
            for sample in files.samples]


def damage_samples(files: CaseFiles, verb: str, damage: Damage) -> None:
    own_pattern = damage[verb] if verb in VERBS_WITH_A_PATTERN else None
    portion, factor = Rounder(damage.get("portion", 1)), Rounder(damage.get("by", 1))
    samples = []
    for sample, chosen in zip(files.samples, select(files, damage, own_pattern, damage.get("in"))):
        count = portion.scale(sample.count) if chosen else 0
        samples.append(replace(sample, count=sample.count - count))
        hit = replace(sample, count=factor.scale(count))
        if count and verb in FRAME_VERBS:
            samples.append(replace(hit, frames=FRAME_VERBS[verb](hit.frames, damage)))
        elif count:
            samples.append(SAMPLE_VERBS[verb](hit, damage, files))
    files.samples = [sample for sample in samples if sample.count]


def counter_sets(files: CaseFiles, damage: Damage) -> list[list[dict[str, int]]]:
    """The processes' counters and the global ones, as two groups that each hold a total."""
    pids = files.pids(damage.get("process"))
    own = [p["counters"] for p in files.counters["processes"] if p["pid"] in pids]
    return [own] if "process" in damage else [own, [files.counters["global"]]]


def parts_of(name: str, counters: dict[str, int]) -> list[str]:
    """The counters that are there and make up this one."""
    if name == "unwind.failed":
        others = ("unwind.complete", "unwind.in_exec", "unwind.exiting")
        return [part for part in counters if part.startswith("unwind.") and part not in others]
    return [name] if name in counters else []


def change_counter(files: CaseFiles, damage: Damage) -> None:
    for group in counter_sets(files, damage):
        places = [(c, part) for c in group for part in parts_of(damage["counter"], c)]
        for i, (counters, name) in enumerate(places):
            new_value = damage["set"] if i == 0 and "set" in damage else 0
            counters[name] = new_value if "set" in damage else int(counters[name] * damage["by"])


def forget_counter(files: CaseFiles, damage: Damage) -> None:
    for group in counter_sets(files, damage):
        for counters in group:
            for part in parts_of(damage["forget_counter"], counters):
                del counters[part]


def change_fact(files: CaseFiles, damage: Damage) -> None:
    files.truth["facts"][damage["fact"]] = damage["set"]


def harm(files: CaseFiles, damage: Damage) -> None:
    files.truth.update(status="harmed", reason=damage["harm"])


def change_header(files: CaseFiles, damage: Damage) -> None:
    name = damage["header"]
    setattr(files.header, name, int(getattr(files.header, name) * damage["by"]))


def change_mappings(files: CaseFiles, damage: Damage) -> None:
    value = damage["set"]
    if isinstance(value, str):
        files.header.string_table.append(value.encode())
        value = len(files.header.string_table) - 1
    for mapping in files.header.mapping:
        if files.header.string_table[mapping.filename].endswith(damage.get("file", "").encode()):
            setattr(mapping, damage["mappings"], value)


OTHER_VERBS = {"counter": change_counter, "forget_counter": forget_counter, "fact": change_fact,
               "harm": harm, "header": change_header, "mappings": change_mappings}


def verb_of(damage: Damage) -> str:
    verbs = set(damage) - OPTIONS
    known = {*FRAME_VERBS, *SAMPLE_VERBS, *OTHER_VERBS}
    if len(verbs) != 1 or not verbs <= known:
        raise MutateError(f"{damage} must have exactly one of: {', '.join(sorted(known))}")
    return verbs.pop()


def apply(original: CaseFiles, damages: list[Damage]) -> CaseFiles:
    files = original.copy()
    for damage in damages:
        verb = verb_of(damage)
        try:
            if verb in OTHER_VERBS:
                OTHER_VERBS[verb](files, damage)
            else:
                damage_samples(files, verb, damage)
        except KeyError as key:
            raise MutateError(f"{damage} needs the key {key}") from None
    return files
