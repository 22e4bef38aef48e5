"""Headless browsers for the HTML report, each with a new, empty profile."""
import os
import shutil
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.firefox.service import Service as FirefoxService


def path_of(program: str) -> str:
    return shutil.which(program) or sys.exit(f"{program} is not installed")


class Browser(ABC):
    programs: tuple[str, str]  # the browser and its driver
    driver: Any

    @abstractmethod
    def set_screen(self, width: int, height: int, scale: float, dark: bool) -> None:
        ...

    @abstractmethod
    def take_errors(self) -> list[str]:
        """What the pages have logged since the last call."""

    def show(self, report: Path, view: str = "", *, width: int = 1280, height: int = 900,
             scale: float = 1, dark: bool = False) -> None:
        """Loads the report afresh. `view` is the part of its address after the "#"."""
        self.driver.get("about:blank")
        self.set_screen(width, height, scale, dark)
        self.driver.get(f"{report.resolve().as_uri()}#{view}")


class Chromium(Browser):
    programs = ("chromium", "chromedriver")

    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location, driver = map(path_of, self.programs)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        options.arguments.extend([
            "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
            "--disable-background-networking", "--disable-component-update", "--hide-scrollbars"])
        if os.geteuid() == 0:
            options.arguments.append("--no-sandbox")  # it does not start as root otherwise
        self.driver = webdriver.Chrome(service=ChromiumService(driver), options=options)

    def set_screen(self, width: int, height: int, scale: float, dark: bool) -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}]})

    def take_errors(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]


class Firefox(Browser):
    """WebDriver gives neither its console nor a window as narrow as a phone. Its own scripts do."""
    programs = ("firefox-esr", "geckodriver")

    def __init__(self) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location, driver = map(path_of, self.programs)
        options.arguments.extend(["-headless", "--offline"])
        service = FirefoxService(driver, service_args=["--allow-system-access"],
                                 log_path=os.devnull)
        self.driver = webdriver.Firefox(service=service, options=options)
        self.driver.set_window_size(2000, 2000)

    def run_privileged(self, script: str, *arguments: Any) -> Any:
        with self.driver.context(self.driver.CONTEXT_CHROME):
            return self.driver.execute_script(script, *arguments)

    def set_screen(self, width: int, height: int, scale: float, dark: bool) -> None:
        self.run_privileged("""
            const [width, height, scale, dark] = arguments;
            Object.assign(gBrowser.selectedBrowser.style,
                          {maxWidth: `${width}px`, maxHeight: `${height}px`});
            Services.prefs.setCharPref("layout.css.devPixelsPerPx", `${scale}`);
            Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override",
                                      dark ? 0 : 1);""", width, height, scale, dark)

    def take_errors(self) -> list[str]:
        return list(self.run_privileged("""
            const messages = Services.console.getMessageArray().map(entry => entry.message);
            Services.console.reset();
            return messages.filter(message => message.includes("file:///"));"""))


BROWSERS: dict[str, type[Browser]] = {"chromium": Chromium, "firefox": Firefox}
