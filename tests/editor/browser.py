"""Headless Chromium on the editor's page, worked as a person would."""

import os
import shutil
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


class Browser:
    def __init__(self, width=1280, height=800, density=1):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or ""
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "disable-dev-shm-usage"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        self.resize(width, height, density)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def send(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def resize(self, width, height, density=1):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=density, mobile=False)

    def value(self, expression):
        """It may use the page's `state`."""
        return self.driver.execute_script(
            f"return import('./state.js').then(async ({{state}}) => {expression})")

    def wait(self, condition="!state.busy"):
        """Until it holds, and has been drawn."""
        deadline = time.monotonic() + 60
        while not self.value(f"Boolean({condition})"):
            assert time.monotonic() < deadline, f"{condition}: {self.value('state.error')}"
            time.sleep(0.05)
        self.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def visit(self, address):
        self.driver.get(address)
        self.wait("!state.busy && (state.photo || state.error)")

    def element(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.element(selector).click()
        self.wait()

    def press(self, key, control=False, shift=False):
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key,
                      modifiers=2 * control + 8 * shift)
        self.wait()

    def on_screen(self, points):
        """From the photograph's pixels."""
        left, top, view = self.value("(({left, top}) => [left, top, state.viewport])"
                                     "(document.getElementById('stage').getBoundingClientRect())")
        return [{"x": left + view["left"] + (x + 0.25) * view["scale"],
                 "y": top + view["top"] + (y + 0.25) * view["scale"]} for x, y in points]

    def hover(self, point):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **self.on_screen([point])[0])

    def hold(self, *points, button="left", kind="mouse"):
        """Presses and drags, and gives the function that lets go."""
        def event(name, at):
            self.send("Input.dispatchMouseEvent", type=name, button=button, clickCount=1,
                      pointerType=kind, **at)
        first, *rest = places = self.on_screen(points)
        event("mousePressed", first)
        for at in rest:
            event("mouseMoved", at)
        return lambda: event("mouseReleased", places[-1])

    def drag(self, *points, **how):
        self.hold(*points, **how)()
        self.wait()

    def touch(self, *fingers):
        """Each finger is a list of points, all equally long."""
        for i, places in enumerate(zip(*map(self.on_screen, fingers))):
            self.send("Input.dispatchTouchEvent", type="touchMove" if i else "touchStart",
                      touchPoints=[{**at, "id": finger} for finger, at in enumerate(places)])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.wait()

    def screenshot(self, file):
        self.wait()
        self.driver.save_screenshot(str(file))

    def complaints(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]
