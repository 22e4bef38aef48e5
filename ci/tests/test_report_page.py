"""The HTML report, used as a person would use it: in Chromium, or in FLAMETEST_BROWSER."""
import os

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from ci.browsers import BROWSERS
from made_up_runs import MARKUP, case, check, failure, hostile_run, write_run
from support import flametest, need_tool

FAILED_CELL = "case=symbols/alias&column=sloppy"


class Page:
    def __init__(self, browser, path):
        self.browser, self.driver, self.path = browser, browser.driver, path

    def open(self, view="", **screen):
        self.browser.show(self.path, view, **screen)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
                             selector)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def until(self, condition):
        WebDriverWait(self.driver, 30, poll_frequency=0.02).until(lambda _: condition())

    def cases(self):
        return self.texts("#matrix [data-case] code")

    def focused(self):
        return self.evaluate("document.activeElement.ariaLabel")

    def view(self):
        return self.evaluate("location.hash.slice(1)")

    def panel_is_open(self):
        return self.find("#details").is_displayed()


@pytest.fixture(scope="module")
def browser():
    kind = BROWSERS[os.environ.get("FLAMETEST_BROWSER", "chromium")]
    for program in kind.programs:
        need_tool(program)
    started = kind()
    with started.driver:
        yield started


@pytest.fixture
def page(browser, tmp_path):
    warned = case("symbols/inlined", checks=[check("pass"), check("fail", level="should")])
    alias = failure("symbols/alias", title="Two names", cause="It takes the nearest symbol.",
                    sources=["https://example.org/1"], command="flametest run symbols/alias",
                    counters={"samples.lost": 1234})
    ids = ["harm/eintr", "harm/racy", "symbols/alias", "symbols/inlined"]
    flametest("report", "--out", "m.html",
              write_run("exact", [case(each) for each in ids]),
              write_run("sloppy", [case(ids[0]), case(ids[1]), failure(ids[1], repetition=2),
                                   alias, warned]),
              write_run("simple", [case(ids[0]), case(ids[2], "unsupported")]))
    yield Page(browser, tmp_path / "m.html")
    assert browser.take_errors() == [], "a script failed, or the policy refused something"


def test_the_first_screen_says_who_gets_what_wrong(page):
    page.open()
    assert page.texts("#overview .total") == [
        "100% claims 100%", "54% claims 100%", "100% claims 25% 2 not run"]
    assert page.texts("#overview .failures") == ["Fails no case", "Failsracyalias", "Fails no case"]
    page.find(".chip:last-child").click()
    page.until(page.panel_is_open)
    assert page.view() == FAILED_CELL


def test_results_differ_in_symbol_and_word(page):
    page.open()
    assert page.texts("#matrix [data-case] td")[3:] == [
        "✓pass", "✕fail1/2", "not run", "✓pass", "✕fail", "–unsupported",
        "✓pass", "!warning", "not run"]


@pytest.mark.parametrize("view, cases", [
    ("area=harm", ["eintr", "racy"]),
    ("result=warning", ["inlined"]),
    ("result=not-pass&in=simple", ["alias"]),
    ("result=pass&in=sloppy", ["eintr"]),
    ("result=lost-points&in=sloppy", ["racy", "alias", "inlined"]),
    ("differ=1", ["racy", "alias", "inlined"]),
    ("find=two+NAMES", ["alias"]),
    ("find=nowhere", []),
])
def test_a_link_filters(page, view, cases):
    page.open(view)
    assert page.cases() == cases
    assert page.find("#nothing").is_displayed() == (not cases)


def test_the_controls_filter_and_keep_the_link(page):
    page.open()
    Select(page.find("#filter-area")).select_by_value("harm")
    page.find("#filter-differ").click()
    assert (page.cases(), page.view()) == (["racy"], "area=harm&differ=1")
    page.find("#clear").click()
    assert (len(page.cases()), page.view()) == (4, "")


def test_a_cells_link_opens_all_about_it(page):
    page.open(FAILED_CELL)
    assert page.texts(".check[open] .sides > div") == [
        "Expected200outer calls leaf", "Seen50wrong_caller does"]
    assert page.texts(".stack mark") == ["wrong_caller"]
    assert page.texts(".flame .parts") == ["✕ wrong_caller"]
    assert page.texts(".flame .named") == ["● outer", "● leaf", "● leaf"]
    assert page.find(".sources a").get_attribute("href") == "https://example.org/1"
    for text in ("It takes the nearest symbol.", "flametest run symbols/alias", "1,234"):
        assert text in page.find("#details").text


def test_the_flame_graph_zooms(page):
    page.open(FAILED_CELL)
    page.find(".flame .parts").click()
    assert page.texts(".flame .frame") == ["all", "main", "✕ wrong_caller", "● leaf"]
    page.press(Keys.DOWN, Keys.ENTER)
    assert len(page.texts(".flame .frame")) == 6


def test_unnamed_frames_and_recursion_are_drawn_once(page):
    entry = failure("unwinding/deep", "(no name)@libz.so")
    entry["folded"] = "".join(f"main;libz.so+0x{i:x};{'leaf;' * 999}leaf 1\n" for i in range(20))
    flametest("report", write_run("deep", [entry]), "--out", page.path)
    page.open("case=unwinding/deep")
    assert page.texts(".flame .frame") == ["all", "main", "✕ (no name)@libz.so", "● leaf ×1000"]


def test_each_repetition_has_a_link(page):
    page.open("case=harm/racy&column=sloppy")
    assert page.find(".verdict .badge").text.endswith("fail")
    page.find("[aria-label=Repetitions] a").click()
    page.until(lambda: page.texts(".verdict .badge") == ["✓pass"])
    assert page.view().endswith("repetition=1")
    assert "earns 1 of its point" in page.find(".verdict").text


def test_a_score_opens_to_the_checks_that_cost_it(page):
    page.open()
    page.find("#overview tbody:nth-of-type(2) .total a").click()
    page.until(page.panel_is_open)
    assert page.texts(".sums") == ["Right: 2.17 earned ÷ 4 claimed = 54%. Claims: 4 ÷ 4 = 100%."]
    assert page.texts(".losses tbody tr") == [
        "harm/racy0.5stack-whole: wrong_caller does",
        "symbols/alias1stack-whole: wrong_caller does",
        "symbols/inlined0.33stack-whole: fail"]


def test_runs_of_one_profiler_open_on_what_changed(page):
    runs = [write_run(name, [case("a/b", "fail", checks=[check("fail", "one"), check(two, "two")])],
                      profiler={"name": "mine"})
            for name, two in [("old", "pass"), ("new", "fail")]]
    flametest("report", *runs, "--out", page.path)
    page.open("differ=1")
    assert page.texts("#changes :is(h3, li)") == ["Regressed", "a/b (two)"]
    assert page.cases() == ["b"]


def test_opening_and_closing_a_cell_keeps_the_filters_and_leaves_no_step(page):
    page.open()
    page.find(".tally").click()
    filtered = page.view()
    assert page.evaluate("document.activeElement.id") == "shown"
    for _ in range(2):
        page.find(".chip").click()
        page.until(page.panel_is_open)
        assert page.view().startswith(filtered)
        page.find("#details nav a").click()
        page.find("#close").click()
        page.until(lambda: page.view() == filtered)
    page.driver.back()
    page.until(lambda: page.view() == "")


def test_a_panel_opens_at_its_top_and_keeps_close_in_reach(page):
    page.open(FAILED_CELL, width=360, height=400)
    page.evaluate("document.getElementById('details').scrollTop = 500")
    assert page.evaluate("document.getElementById('close').getBoundingClientRect().top") >= 0
    page.evaluate("location.hash = 'case=harm/racy&column=sloppy'")
    page.until(lambda: page.texts("#details-heading") == ["harm/racy"])
    assert page.evaluate("document.getElementById('details').scrollTop") == 0


@pytest.mark.parametrize("view, words", [
    ("case=harm/gone", "no case “harm/gone”"),
    ("case=harm/eintr&column=gone", "no column “gone”"),
    ("case=harm/racy&column=simple", "no run of harm/racy"),
    ("in=gone", "no column “gone”"),
])
def test_a_link_to_what_is_not_there_says_so(page, view, words):
    page.open(view)
    assert words in page.find("#no-such").text and not page.panel_is_open()


def test_a_phone_shows_a_cells_remarks(page):
    page.open(width=360, height=700)
    assert page.find(".cell small").text == "1/2"


def test_fifty_runs_make_a_small_page(page):
    cases = [failure(f"area/case-{number}", cause="It is a long story. " * 40)
             for number in range(60)]
    runs = [write_run(f"run {number}", cases, profiler={"name": "mine"}) for number in range(50)]
    flametest("report", *runs, "--out", page.path)
    assert page.path.stat().st_size < (runs[0] / "results.json").stat().st_size * 5
    page.open()
    page.until(lambda: len(page.cases()) == 60)


def test_the_keyboard_is_enough(page):
    page.open()
    page.press("/", "symbols")
    assert page.cases() == ["alias", "inlined"]
    page.press(Keys.TAB * 6)  # past four more filters and "Show all"
    assert page.focused() == "symbols/alias, exact: pass"
    page.press(Keys.DOWN, Keys.RIGHT, Keys.UP, Keys.ENTER)
    page.until(page.panel_is_open)
    assert page.view() == f"find=symbols&{FAILED_CELL}"
    page.press(Keys.ESCAPE)
    page.until(lambda: page.view() == "find=symbols")
    assert page.focused() == "symbols/alias, sloppy: fail"


@pytest.mark.parametrize("view", ["", FAILED_CELL])
def test_a_phone_need_not_scroll_sideways(page, view):
    page.open(view, width=360, height=700)
    for selector in ("html", "#overview", "#matrix-frame", "#details"):
        assert page.evaluate("arguments[0].scrollWidth <= arguments[0].clientWidth",
                             page.find(selector)), selector


def test_the_scores_of_all_areas_fit_a_laptop(page):
    areas = {line.split("/")[0] for line in flametest("list").stdout.splitlines() if "/" in line}
    assert "unwinding" in areas
    flametest("report", "--out", page.path, write_run("all", [case(f"{a}/x") for a in areas]))
    page.open(width=1280)
    labels = "#overview :is(thead a, .score small)"
    lines = page.evaluate("""[...document.querySelectorAll(arguments[0])].map(label => {
        const text = document.createRange();
        text.selectNodeContents(label);
        return text.getClientRects().length;
    })""", labels)
    assert lines == [1] * (2 * len(areas) + 1), page.texts(labels)


def test_dark_mode_follows_the_system(page):
    def brightness(**screen):
        page.open(**screen)
        colour = page.find("body").value_of_css_property("background-color")
        return int(colour.split(",")[1])

    assert brightness(dark=True) < 50 < 200 < brightness(dark=False)


def test_foreign_text_stays_text(page):
    flametest("report", hostile_run("hostile"), "--out", page.path)
    page.open()
    page.find("a.cell").click()
    page.until(page.panel_is_open)
    assert page.texts(".flame .parts")[0].startswith(f"✕ {MARKUP}\\x1b[2J")
    assert page.texts("img") == []
    assert page.texts(".sources a") == ["https://example.org/a"]


def test_the_policy_refuses_any_other_script(page):
    page.path.write_text(page.path.read_text().replace(
        "</body>", "<script>document.title = 'it ran'</script></body>"))
    page.open()
    assert page.driver.title == "flametest results"
    assert "Content Security Policy" in page.browser.take_errors()[0].replace("-", " ")
