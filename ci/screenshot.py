"""Makes a picture of an HTML report, such as the README's, with a headless browser."""
import argparse
from pathlib import Path

from .browsers import BROWSERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a page that flametest wrote")
    parser.add_argument("picture", type=Path, help="the PNG file to write")
    parser.add_argument("--view", default="", help="filters or a cell, as after the # of a link")
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--height", type=int, default=900)
    parser.add_argument("--scale", type=float, default=1, help="pixels of the picture a CSS pixel")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--browser", choices=BROWSERS, default="chromium")
    arguments = parser.parse_args()
    if not arguments.report.is_file():
        parser.error(f"{arguments.report} is not a file")
    browser = BROWSERS[arguments.browser]()
    with browser.driver:
        browser.show(arguments.report, arguments.view, width=arguments.width,
                     height=arguments.height, scale=arguments.scale, dark=arguments.dark)
        arguments.picture.write_bytes(browser.driver.get_screenshot_as_png())


if __name__ == "__main__":
    main()
