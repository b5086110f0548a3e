"""The HTML page of --draw, in Firefox. Each test leaves a screenshot in its folder."""

import os
import random
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

SCRIPTS = Path(__file__).resolve().parents[1] / "scripts"
PREFIX = Path(os.environ["BROWSER_PREFIX"])


@pytest.fixture(scope="module")
def browser():
    options = webdriver.FirefoxOptions()
    options.binary_location = str(PREFIX / "bin" / "FirefoxApp" / "firefox")
    options.add_argument("--headless")
    environment = os.environ | {
        "LD_LIBRARY_PATH": str(PREFIX / "lib"),
        "FONTCONFIG_PATH": str(PREFIX / "etc" / "fonts"),
    }
    service = webdriver.FirefoxService(str(PREFIX / "bin" / "geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1700, 1000)
        yield driver


@pytest.fixture
def show(browser, tmp_path):
    def show_script(text, name="test.hearth"):
        script, page = tmp_path / name, tmp_path / "page.html"
        script.write_text(text)
        subprocess.check_output([os.environ["HEARTH"], "run", script, "--draw", page])
        browser.get(page.as_uri())

    yield show_script
    browser.save_screenshot(tmp_path / "page.png")


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()
    return browser.find_element(By.TAG_NAME, "output").text


def visible(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, f"section:not([hidden]) {selector}")


def test_the_keys_step_through_the_dirty_read(browser, show):
    show((SCRIPTS / "gallery" / "dirty-read.hearth").read_text())
    assert not visible(browser, ".future")
    assert "start" in press(browser, Keys.HOME)
    assert "in flight: Data(1)" in press(browser, *[Keys.RIGHT] * 3)
    assert len(visible(browser, ".row.future")) == 5
    assert "in flight: FwdS" in press(browser, Keys.LEFT)
    assert "in flight: nothing" in press(browser, Keys.END)
    press(browser, Keys.HOME, Keys.ESCAPE)
    assert not visible(browser, ".future")


def test_the_race_shows_messages_that_overtake(browser, show):
    show((SCRIPTS / "race.hearth").read_text())
    assert "in flight: Inv H→C1, InvAck C0→H" in press(browser, Keys.HOME, *[Keys.RIGHT] * 5)


def test_eight_caches_and_500_steps_filter_by_line(browser, show):
    choose = random.Random(1).choice
    accesses = [
        f"C{choose(range(8))} {choose(['load X', 'load Y', f'store X {n}', f'store Y {n}'])}"
        for n in range(250)
    ]
    show("".join(f"{access}\ndrain\n" for access in accesses))
    everything = len(visible(browser, ".row"))
    assert everything > 500
    lines = Select(browser.find_element(By.TAG_NAME, "select"))
    counts = []
    for line in "XY":
        lines.select_by_visible_text(line)
        counts.append(len(visible(browser, ".row")))
    assert min(counts) > 100
    assert sum(counts) == everything
    press(browser, Keys.END, Keys.LEFT)
    (current,) = visible(browser, ".row.current")
    assert (
        0
        < browser.execute_script("return arguments[0].getBoundingClientRect().top", current)
        < 1000
    )


def test_a_name_stays_text_and_nothing_else_is_loaded(browser, show):
    name = "<img src=x onerror=document.title=1>&amp;.hearth"
    show("C0 load X\ndrain\n", name)
    assert browser.find_element(By.TAG_NAME, "h1").text == browser.title == f"{name} on msi"
    assert not browser.find_elements(By.CSS_SELECTOR, "[src], [href]")
