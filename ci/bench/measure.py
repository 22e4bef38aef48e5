"""What the benchmarks share: their one option, and how a figure is set beside its target."""
import argparse
from pathlib import Path


def build_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=Path("build"))
    folder: Path = parser.parse_args().build
    return folder.resolve()


def at_most(what: str, figure: float, target: float) -> bool:
    """Prints the figure, and returns whether it meets the target."""
    met = figure <= target
    print(f"{what}: {figure:.2f} (target: at most {target:g}){'' if met else ' MISSED'}",
          flush=True)
    return met
