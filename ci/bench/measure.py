"""What a benchmark yields: figures, each beside its target if it has one."""
from dataclasses import dataclass


@dataclass
class Figure:
    what: str
    measured: str
    target: str = ""
    is_met: bool = True


def at_most(what: str, value: float, target: float, form: str = "{:.2f}") -> Figure:
    return Figure(what, form.format(value), f"at most {target:,g}", value <= target)


def percent_whole(what: str, percent: float, least: float = 99) -> Figure:
    return Figure(what, f"{percent:.1f}%", f"at least {least:.3g}%", percent >= least)
