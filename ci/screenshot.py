#!/usr/bin/python3
"""Makes a picture of an HTML report, such as the README's, with headless Chromium."""
import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

PROGRAMS = ("chromium", "chromedriver")
FLAGS = ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars")


@contextmanager
def chromium() -> Iterator[WebDriver]:
    """A browser with a new, empty profile, which keeps what its pages log."""
    browser_path, driver_path = (shutil.which(program) for program in PROGRAMS)
    if not browser_path or not driver_path:
        sys.exit("screenshot: install the packages chromium and chromium-driver")
    options = Options()
    options.binary_location = browser_path
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    options.arguments.extend(FLAGS)
    if os.geteuid() == 0:
        options.arguments.append("--no-sandbox")  # it does not start as root otherwise
    with WebDriver(service=Service(driver_path), options=options) as browser:
        yield browser


def show(browser: WebDriver, report: Path, view: str = "", *, width: int = 1280,
         height: int = 900, scale: float = 1, dark: bool = False) -> None:
    """Loads the report afresh. `view` is the part of its address after the "#"."""
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
        "features": [{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}]})
    browser.get("about:blank")
    browser.get(f"{report.resolve().as_uri()}#{view}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a page that flametest wrote")
    parser.add_argument("picture", type=Path, help="the PNG file to write")
    parser.add_argument("--view", default="", help="filters or a cell, as after the # of a link")
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--height", type=int, default=900)
    parser.add_argument("--scale", type=float, default=1, help="pixels of the picture a CSS pixel")
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    if not arguments.report.is_file():
        parser.error(f"{arguments.report} is not a file")
    with chromium() as browser:
        show(browser, arguments.report, arguments.view, width=arguments.width,
             height=arguments.height, scale=arguments.scale, dark=arguments.dark)
        arguments.picture.write_bytes(browser.get_screenshot_as_png())


if __name__ == "__main__":
    main()
