"""The docs are current where a program can tell."""
import platform
import re
import sys

import pytest

from support import BUILD, ROOT, flametest, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_list_of_cases_is_current():
    generated = run(sys.executable, "-B", "-m", "ci.case_list", BUILD, cwd=ROOT).stdout
    assert (ROOT / "docs/cases.md").read_text() == generated, "run `make docs`"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in readme] == []


def test_every_option_of_run_is_documented():
    options = set(re.findall(r"^  (--[a-z-]+)", flametest("run", "--help").stdout, re.MULTILINE))
    assert options
    assert options <= set(re.findall(r"--[a-z-]+", (ROOT / "docs/commands.md").read_text()))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the reproducers are for x86-64")
def test_every_reproducer_builds_and_is_listed(tmp_path):
    folder = ROOT / "docs/findings"
    page = (ROOT / "docs/findings.md").read_text()
    for source in {*folder.glob("*.[cS]")} - {folder / "main.c"}:
        assert f"(findings/{source.name})" in page
        run("gcc", "-Werror", folder / "main.c", source, "-o", tmp_path / "reproducer")


def test_every_finding_names_a_case_or_a_check_of_every_profile():
    rows = re.findall(r"^\| (?!bug )[^|]+ \| ([^|]+) \|", (ROOT / "docs/findings.md").read_text(),
                      re.MULTILINE)
    assert rows
    for cell in rows:
        name = cell.split("`")[1]
        assert (f"`{name}`" in (ROOT / "docs/checks.md").read_text() if name.startswith("profile/")
                else (ROOT / f"expected/{name}.yaml").exists()), name
