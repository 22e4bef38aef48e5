"""The parts of docs/figures.md that the measurements write, each between two markers."""
import re
from pathlib import Path
from typing import Iterable

PAGE = Path(__file__).resolve().parent.parent / "docs/figures.md"


def find_part(name: str, page: Path) -> re.Match[str]:
    part = re.search(rf"^<!-- {name} -->\n(.*?)^<!-- end -->$", page.read_text(),
                     re.MULTILINE | re.DOTALL)
    if not part:
        raise SystemExit(f"{page} has no part from <!-- {name} --> to <!-- end -->")
    return part


def read_part(name: str, page: Path = PAGE) -> list[str]:
    return find_part(name, page)[1].splitlines()


def write_part(name: str, lines: Iterable[str], page: Path = PAGE) -> None:
    part = find_part(name, page)
    page.write_text(part.string[:part.start(1)] + "".join(f"{line}\n" for line in lines)
                    + part.string[part.end(1):])


def plain(text: str) -> str:
    """Text from a tool, on one line, and with nothing that Markdown would take for its own."""
    return re.sub(r"([\\`*\[\]|<>&~])", r"\\\1", " ".join(text.split()))


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def describe_machine(cores: int, processor: str, kernel: str) -> str:
    release = ".".join(re.findall(r"\d+", kernel)[:2])
    return plain(f"{cores} cores of {processor}, Linux {release}")
