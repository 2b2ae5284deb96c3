"""Real browsers, driven through Selenium, for the tests of the report's page."""

import os
import shutil

import pytest
from selenium import webdriver


def _program(*names):
    """Selenium would download a browser or driver that it is not given."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    options.enable_bidi = True
    flags = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-component-update"]
    for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.enable_bidi = True
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def resize(browser, width, height):
    """A window cannot be made as narrow as a phone, but its viewport can."""
    viewport = {"width": width, "height": height}
    browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=viewport)
