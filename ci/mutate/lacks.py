"""The distinct sets of `lacks` that the bundled adapters have."""
from dataclasses import dataclass
from pathlib import Path

import yaml

from ..suite_run import describe_adapters


@dataclass(frozen=True)
class Lacks:
    abilities: frozenset[str]
    adapter: Path  # has only these, and claims every runtime

    def __str__(self) -> str:
        return f"lacks: [{', '.join(sorted(self.abilities))}]"


def widest(sets: list[Lacks], decisive: set[str]) -> list[Lacks]:
    """Leaves out a set if another lacks all that it lacks, and no more of what is decisive."""
    return [lacks for lacks in sets if not any(
        lacks.abilities < other.abilities and not (other.abilities - lacks.abilities) & decisive
        for other in sets)]


def load(build: Path, scratch: Path) -> list[Lacks]:
    """The largest sets come first. Writes an adapter for each into `scratch`."""
    bundled = describe_adapters(build).values()
    runtimes = sorted({name for keys in bundled for name in keys["runtimes"]})
    distinct = {frozenset(keys["lacks"]) for keys in bundled} - {frozenset()}
    sets = [Lacks(abilities, scratch / f"lacks-{i}.yaml")
            for i, abilities in enumerate(sorted(distinct, key=lambda s: (-len(s), sorted(s))))]
    for lacks in sets:
        lacks.adapter.write_text(yaml.safe_dump({
            "name": "mutated", "launch": ["true", "{profile}", "{command}"], "runtimes": runtimes,
            "lacks": sorted(lacks.abilities)}))
    return sets
