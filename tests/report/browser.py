"""Drives a headless browser as a person would: with the pointer, the keys and the printer.

Usage: browser.py chromium|firefox BROWSER DRIVER
Each line of stdin is a JSON list, of a method of `Browser` and its arguments. Each line of stdout
answers one with its `value` or its `error`. The end of stdin ends the browser.
"""

import base64
import json
import os
import sys
import traceback
from pathlib import Path
from typing import Any

import pypdfium2
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
# geckodriver itself turns off updates and telemetry.
FIREFOX_PREFERENCES: dict[str, bool | int] = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.connectivity-service.enabled": False,
    "network.captive-portal-service.enabled": False,
    "general.smoothScroll": False,
    # Dark, so that the two browsers between them show both colour schemes.
    "layout.css.prefers-color-scheme.content-override": 0,
}
# A page's policy forbids every request, so one that tries has a violation.
NOTE_PROBLEMS = """() => {
    window.problems = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (event) =>
            problems.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`), true);
    }
}"""
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
AUDIT = """axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""
# Points just inside each corner are on the screen, with nothing else over them.
IS_IN_VIEW = """const target = arguments[0], box = target.getBoundingClientRect();
    const owner = getComputedStyle(target).pointerEvents === "none" ? target.parentNode : target;
    return [box.left + 3, box.right - 3].every((x) =>
        [box.top + 3, box.bottom - 3].every((y) => owner.contains(document.elementFromPoint(x, y))));
"""


def start_chromium(browser: str, driver: str) -> WebDriver:
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = browser, True
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def start_firefox(browser: str, driver: str) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Browser:
    def __init__(self, kind: str, browser: str, driver: str) -> None:
        self.driver = {"chromium": start_chromium, "firefox": start_firefox}[kind](browser, driver)
        # Selenium polls for each answer, by default only ten times a second.
        self.driver.command_executor.client_config.websocket_interval = 0.005
        self.driver.script.add_preload_script(NOTE_PROBLEMS)
        self.size = (0, 0)

    def resize(self, width: int, height: int) -> None:
        # A window cannot be as narrow as a phone, but its viewport can.
        if self.size != (width, height):
            context, viewport = (
                self.driver.current_window_handle,
                {"width": width, "height": height},
            )
            self.driver.browsing_context.set_viewport(context=context, viewport=viewport)
            self.size = (width, height)
            self.evaluate(NEXT_FRAME)

    def open(self, page: str) -> None:
        self.driver.get(Path(page).resolve().as_uri())

    def evaluate(self, expression: str) -> Any:
        # Firefox runs `execute_script` in a realm that cannot see the page's own names.
        function = f"async () => JSON.stringify(await ({expression}) ?? null)"
        return json.loads(self.driver.script.execute(function)["value"])

    def problems(self) -> Any:
        return self.evaluate("window.problems?.splice(0) ?? []")

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector: str) -> None:
        """Scrolls to it if need be. It fails if something else would take the click."""
        target = self.find(selector)
        if not self.is_in_view(selector):
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", target)
        target.click()

    def press(self, *keys: str) -> None:
        """Each is named as in Selenium's `Keys`, such as ARROW_DOWN."""
        self.type("".join(getattr(Keys, key) for key in keys))

    def type(self, text: str) -> None:
        ActionChains(self.driver, duration=0).send_keys(text).perform()

    def is_in_view(self, selector: str) -> Any:
        return self.driver.execute_script(IS_IN_VIEW, self.find(selector))

    def audit(self, axe: str) -> Any:
        """Gives the serious findings of axe-core."""
        return self.driver.execute_script(
            f"{Path(axe).read_text(encoding='utf-8')}; return {AUDIT}"
        )

    def print(self, file: str) -> str:
        """Prints on A4 at full size, and gives the text that is on the paper."""
        options = PrintOptions()
        options.set_page_size(PrintOptions.A4)
        options.shrink_to_fit = False
        Path(file).write_bytes(base64.b64decode(self.driver.print_page(options)))
        with pypdfium2.PdfDocument(file) as sheets:
            return "\n".join(sheet.get_textpage().get_text_bounded() for sheet in sheets)

    def screenshot(self, file: str) -> None:
        self.driver.save_screenshot(file)


def main(kind: str, program: str, driver: str) -> None:
    browser = Browser(kind, program, driver)
    try:
        for line in sys.stdin:
            method, *arguments = json.loads(line)
            try:
                answer = {"value": getattr(browser, method)(*arguments)}
            except Exception:  # noqa: BLE001 - it fails one test, and the others go on.
                answer = {"error": traceback.format_exc()}
            print(json.dumps(answer), flush=True)
    finally:
        browser.driver.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
