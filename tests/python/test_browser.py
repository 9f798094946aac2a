"""The report in headless Chromium."""

import os

import pytest
from chromium import PROGRAM, Chromium
from made_up import HOSTILE, case, hostile, judged, one_of_each_kind, save, workload

from texbench import load
from texbench.__main__ import main
from texbench.rerun import rerun_command

WIDE, NARROW = 1400, 360
NAMES, RATES = ".cases summary", ".cases td:nth-child(3)"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not PROGRAM:
        assert not os.environ.get("TEXBENCH_REQUIRE_CHROMIUM"), "chromium is not installed"
        pytest.skip("chromium is not installed")
    browser = Chromium(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.seen("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded") == []
    requested = [event["request"]["url"] for event in chromium.seen("Network.requestWillBeSent")]
    assert [url for url in requested if not url.startswith("data:")] == [
        chromium.evaluate("document.URL.split('#')[0]")
    ]


def report(folder, *contents):
    files = [str(save(folder, content, f"{index}.json")) for index, content in enumerate(contents)]
    assert main(["report", *files, "-o", str(folder / "report.html")]) == 0
    return folder / "report.html"


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """Two GPUs, with more cases than the table shows at first."""
    first, second = judged((3, "win"), (0.5, "win")), judged((0.25, "win"), (12, "win"), name="Other chip")
    first["benchmarks"] += [case("mine/long", rate=(step + 1) * 9e9, step=step) for step in range(120)]
    second["benchmarks"] += one_of_each_kind()
    second["failed"] = [{**case("mine/bad"), "reason": "wrong value"}]
    return report(tmp_path_factory.mktemp("page"), first, second)


@pytest.fixture(scope="module")
def hostile_page(tmp_path_factory):
    return report(tmp_path_factory.mktemp("hostile"), hostile(), hostile())


def sideways_scroll(browser):
    browser.evaluate("for (const one of document.querySelectorAll('details')) one.open = true")
    return browser.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_every_plot_shows_every_link_leads_somewhere_and_the_page_fits(browser, page, width):
    browser.open(page, width)
    widths = browser.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) > 5
    assert min(widths) > 0
    assert browser.evaluate("[...document.links].filter(link => !document.querySelector(link.hash)).length") == 0
    assert sideways_scroll(browser) == 0


@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_all_cases_are_sorted_and_filtered_not_only_those_in_view(browser, page, width):
    browser.open(page, width)
    browser.click("nav a[href='#cases']")
    assert len(browser.texts(NAMES)) == 100
    browser.click(".cases th:nth-child(3)")
    assert browser.texts(RATES)[:3] == ["1,080", "1,071", "1,062"]
    browser.click(".cases th:nth-child(3)")
    browser.click("#more")
    rates = browser.texts(RATES)
    assert (rates[0], rates[-2:]) == ("0.100", ["1,080", ""])
    assert browser.evaluate("document.querySelector('#more').hidden")

    browser.fill("input", "LDG other job=1")
    assert browser.texts(NAMES) == ["mine/walk/job=1/path=ldg"]
    assert browser.texts("output") == [f"1 of {len(rates)} cases"]
    browser.fill("input", "failed")
    assert browser.texts(".cases p") == ["wrong value"]


def test_the_report_of_the_shipped_results_opens_short(browser, tmp_path):
    assert main(["report", "h100", "h200", "-o", str(tmp_path / "report.html")]) == 0
    assert (tmp_path / "report.html").stat().st_size < 10e6
    browser.open(tmp_path / "report.html", WIDE)
    assert browser.evaluate("document.documentElement.scrollHeight") < 6000
    assert browser.evaluate("document.images[0].getBoundingClientRect().bottom") < 900


def test_the_report_of_one_gpu_shows_every_kind_of_job_on_its_first_screen(browser, tmp_path):
    assert main(["report", "h100", "-o", str(tmp_path / "report.html")]) == 0
    browser.open(tmp_path / "report.html", WIDE)
    assert browser.evaluate("document.querySelector('.choices').getBoundingClientRect().bottom") < 1000
    leading, every = browser.evaluate(
        "[...document.querySelectorAll('.choices')].map(table => [...table.querySelectorAll('a')].map(a => a.text))"
    )
    assert leading == every
    assert "CT backprojection" in leading
    assert sorted(browser.texts(".choices td:nth-child(2) .key")[:2]) == ["loads", "texture"]


def test_on_a_phone_the_opening_needs_no_scrolling_sideways(browser, tmp_path):
    job = workload(extent="16384x16384", output="11264x11264")
    browser.open(report(tmp_path, job, job), NARROW)
    sideways_scroll(browser)
    hidden = browser.evaluate(
        "[...document.querySelectorAll('#jobs .scroll')].map(one => one.scrollWidth - one.clientWidth)"
    )
    assert hidden == [0] * 4  # the plot, its table, and the choices for each GPU
    assert browser.evaluate("document.images[0].naturalWidth") < 1.1 * NARROW


def test_a_table_of_jobs_is_sorted_by_ratio(browser, page):
    browser.open(page, WIDE)
    browser.click("#jobs > details details summary")
    browser.click(".jobs th:nth-child(3)")
    assert browser.texts("#jobs details details[open] td:nth-child(3) b") == ["12.0×", "0.25×"]


def test_a_click_on_a_case_shows_its_command(browser, page):
    browser.open(page, NARROW)
    browser.click("#cases h2")
    browser.click(NAMES)
    result = load(page.with_name("0.json"))
    assert browser.texts(".cases details[open] code") == [rerun_command(result, result.cases[0])]
    browser.click(".cases details[open] button")
    assert browser.evaluate("getSelection().toString()") == rerun_command(result, result.cases[0])


@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_text_from_a_file_stays_text_and_does_not_widen_the_page(browser, hostile_page, width):
    browser.open(hostile_page, width)
    assert browser.evaluate("[document.querySelectorAll('u').length, document.scripts.length]") == [0, 2]
    assert browser.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    for selector in ("h1", ".notice p", ".choices td", ".races td", "#failures code", NAMES, ".cases p"):
        assert any(HOSTILE in text for text in browser.texts(selector)), selector
    assert sideways_scroll(browser) == 0
