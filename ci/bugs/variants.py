"""Variants of flametest-record: the bugs and fair designs of this folder, or a folder of patches.
README.md describes both."""
import re
from dataclasses import dataclass, field
from pathlib import Path

import yaml

HERE = Path(__file__).resolve().parent
FAIR = "fair"  # the kind of the variants that must pass
EDIT_KEYS = [{"in", "replace", "with"}, {"in", "before", "insert"}, {"in", "after", "insert"}]
Sources = dict[str, bytes]  # by path


class BugsError(Exception):
    """A fault in a variant or in the set-up, as opposed to a bug that was missed."""


@dataclass
class Variant:
    name: str
    kind: str
    what: str = ""
    cases: list[str] = field(default_factory=list)  # that should catch it; none if it is run-wide
    options: list[str] = field(default_factory=list)  # for `flametest run`
    processor: str = ""  # the only one on which it is a bug
    edits: list[dict[str, str]] = field(default_factory=list)
    patch: Path | None = None

    def edited(self, original: Sources) -> Sources:
        sources = dict(original)
        for edit in self.edits:
            if set(edit) not in EDIT_KEYS or edit["in"] not in sources:
                raise BugsError(f"{self.name}: {edit} has wrong keys, or names no source file")
            text = sources[edit["in"]].decode()
            old = edit.get("replace") or edit.get("before") or edit["after"]
            new = (edit["with"] if "replace" in edit else f"\n{edit['insert']}\n{old}"
                   if "before" in edit else f"{old}\n{edit['insert']}\n")
            if text.count(old) != 1:
                raise BugsError(f"{self.name}: {edit['in']} has {old!r} {text.count(old)} times")
            sources[edit["in"]] = text.replace(old, new).encode()
        return sources


def own_variants() -> list[Variant]:
    paths = sorted(HERE.glob("*.yaml"), key=lambda path: (path.stem == FAIR, path))
    return [Variant(kind=path.stem, **entry)
            for path in paths for entry in yaml.safe_load(path.read_bytes())]


def patch_variants(folder: Path) -> list[Variant]:
    bugs, fair = (sorted(folder.glob(f"{under}*.patch")) for under in ("", "fair-designs/"))
    if not bugs and not fair:
        raise BugsError(f"{folder} holds no *.patch")
    return [Variant(path.stem, FAIR if path in fair else "patch", patch=path.resolve())
            for path in bugs + fair]


def choose(variants: list[Variant], words: list[str]) -> list[Variant]:
    """Each word is a name or a kind; with none, all are chosen."""
    if unknown := set(words) - {word for item in variants for word in (item.name, item.kind)}:
        raise BugsError(f"there is no bug or kind named {', '.join(sorted(unknown))}")
    return [item for item in variants if not words or item.name in words or item.kind in words]


def split_setting(setting: str, variants: list[Variant]) -> tuple[list[Variant], str]:
    """[NAME=]VALUE, as the variants that it is for and the value."""
    named = re.fullmatch(r"([^=]+)=(.*)", setting)
    return (choose(variants, [named[1]]), named[2]) if named else (variants, setting)
