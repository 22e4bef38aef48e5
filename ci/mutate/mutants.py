"""Works out from a check's keys alone what damage must make it fail."""
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .damage import Damage, select
from .files import CaseFiles, MutateError
from .stacks import Frame, Frames, Pattern

Check = dict[str, Any]
Damages = Iterator[tuple[str, list[Damage]]]
ANY_STACK = ["..."]
CONVINCING_SAMPLES = 200


@dataclass
class Mutant:
    what: str
    damages: list[Damage]
    fails: list[str]  # the checks that must then fail


def scope(check: Check) -> Damage:
    return {key: check[key] for key in ("process", "thread_name") if key in check}


def count(files: CaseFiles, check: Check, pattern: Any = None) -> int:
    return sum(s.count for s, chosen in zip(files.samples, select(files, check, pattern)) if chosen)


def excess(samples: int) -> float:
    """Twice as many, or more where that would still be too few for a verdict."""
    return max(2, 1 + CONVINCING_SAMPLES / 2 / max(samples, 1))


def stretch(check: Check, files: CaseFiles) -> float:
    """How many times the samples of its CPU time a profiler on the wall clock may give a phase."""
    truth, name = files.truth, check.get("phase") or check["brief_phase"]
    phase = next(phase for phase in truth["phases"] if phase["name"] == name)
    began, ended = (truth["times"][key]["monotonic_ns"] for key in ("work_began", "work_ended"))
    threads = max(1, len(truth.get("tids", [])), len(truth.get("threads", [])))
    return float(max(1, phase.get("wall_ns", (ended - began) * threads) / phase["cpu_ns"]))


def phase_damages(check: Check, files: CaseFiles, on_wall_clock: bool) -> Damages:
    stack = check["stack"]
    sequences = Pattern(stack).sequences
    yield "the phase is dropped", [{"drop": stack}]
    samples = count(files, check, stack)
    factor = excess(samples) * (1.5 * stretch(check, files) if on_wall_clock else 1)
    yield "its counts are doubled", [{"scale": stack, "by": factor}]
    if samples >= CONVINCING_SAMPLES / 2 and not Pattern(stack).matches((Frame(),)):
        yield "60% of its stacks are unknown", [{"replace": stack, "with": ["*"], "portion": 0.6}]
    if all(len(sequence.steps) > 1 and not sequence.sees_kernel for sequence in sequences):
        yield "its callers are cut off", [{"keep_innermost": 1, "in": stack}]
    leaves = [sequence.steps[-1] for sequence in sequences if sequence.steps]
    if len(leaves) == len(sequences) and all(leaf.strip("*?") for leaf in leaves):
        yield "a frame is lost", [{"unmap": leaf} for leaf in leaves]


def overlay(frames: Frames, part: Frames, start: int) -> Frames:
    """Puts `part` in place of some frames, which keep what it leaves open."""
    new = tuple(Frame(wanted.function or old.function, wanted.module or old.module)
                for wanted, old in zip(part, frames[start:] + (Frame(),) * len(part)))
    return frames[:start] + new + frames[start + len(part):]


def candidates(of: Pattern, stack: Pattern) -> Iterator[Frames]:
    for base in (sequence.example() for sequence in of.sequences):
        yield from (base, base + (Frame("wrong_callee"),))
        yield tuple(frame._replace(function=frame.function or "wrong_name") for frame in base)
        for part in (sequence.example() for sequence in stack.sequences):
            yield from (part, base + part, part + base)
            yield from (overlay(base, part, start) for start in range(len(base)))
            yield from (overlay(part, base, start) for start in range(len(part)))


def wrong_stack(of: Any, stack: Any, should_match: bool) -> Frames:
    base, pattern = Pattern(of), Pattern(stack)
    for frames in candidates(base, pattern):
        if base.matches(frames) and pattern.matches(frames) == should_match:
            return frames
    raise MutateError(f"found no stack that matches {of} and breaks the rule about {stack}")


def share_damages(check: Check, files: CaseFiles) -> Damages:
    of, share = check.get("of", ANY_STACK), 0 if "never" in check else check.get("share", 1)
    wrong = wrong_stack(of, check.get("never") or check["stack"], should_match=share < 0.5)
    # The run's first round may have few samples of a rare frame, or none.
    victims = of if count(files, check, of) else ANY_STACK
    factor = max(1, CONVINCING_SAMPLES / max(count(files, check, victims), 1))
    uncounted = [{"counter": check["or_counted"], "set": 0}] if "or_counted" in check else []
    yield "its stacks are wrong", [{"replace": victims, "with": wrong, "by": factor}, *uncounted]
    if share in (0, 1):
        yield "a quarter of its stacks are wrong", [
            {"scale": victims, "by": factor}, {"replace": victims, "with": wrong, "portion": 0.25},
            *uncounted]
    # That a process has no samples shows only beside as many of the others' as a later round has.
    everyone = {"process": None, "thread_name": "*"}
    longer = [{"scale": ANY_STACK, "by": 10, **everyone}] if scope(check) else []
    yield "the profile is empty", [{"drop": ANY_STACK}, *longer]


def out_of_range(check: Check) -> Iterator[int]:
    if check.get("at_least", 0) > 0:
        yield check["at_least"] - 1
    if "at_most" in check:
        yield check["at_most"] + 1


def counter_damages(check: Check, files: CaseFiles, on_wall_clock: bool) -> Damages:
    name, samples = check["counter"], count(files, check)
    if "phase" in check:
        factor = 2 * (stretch(check, files) if on_wall_clock else 1)
        values = [0, int(factor * samples) + CONVINCING_SAMPLES]
    elif "share" in check:
        values = [samples if check["share"] < 0.5 else 0]
    else:
        values = list(out_of_range(check))
    for value in values:
        yield f"the counter is {value}", [{"counter": name, "set": value}]
    yield "the counter is absent", [{"forget_counter": name}]


def fact_damages(check: Check) -> Damages:
    for value in out_of_range(check):
        yield f"the fact is {value}", [{"fact": check["fact"], "set": value}]


def mutants_of(check: Check, files: CaseFiles, on_wall_clock: bool = False) -> list[Mutant]:
    has_phase = "phase" in check or "brief_phase" in check
    kinds = (fact_damages(check) if "fact" in check
             else counter_damages(check, files, on_wall_clock) if "counter" in check
             else phase_damages(check, files, on_wall_clock) if has_phase
             else share_damages(check, files))
    mutants = [Mutant(what, [scope(check) | damage for damage in damages], [check["name"]])
               for what, damages in kinds]
    if not mutants:
        raise MutateError("no value is outside its range")
    return mutants


HARM = Mutant("the workload is harmed", [{"harm": "it was damaged"}], ["workload-survives"])
