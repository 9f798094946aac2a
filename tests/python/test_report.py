"""The HTML page."""

from html.parser import HTMLParser

from made_up import case, result, save

from texbench import load
from texbench.findings import findings_of
from texbench.page import report_page
from texbench.results import load_all


class Page(HTMLParser):
    def __init__(self, folder, *contents):
        super().__init__()
        self.tags, self.text = [], ""
        files = [save(folder / str(index), content) for index, content in enumerate(contents)]
        self.source = report_page(load_all(files))
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def judged(*jobs, **rest):
    """A result from (ratio to the plain load, verdict) pairs."""
    cases, verdicts = [], []
    for index, (ratio, verdict) in enumerate(jobs):
        texture = case(job=index, rate=ratio * 1e9, row={"ratio_to_plain": ratio})
        plain = case(job=index, path="ldg", rate=1e9, row={"ratio_to_plain": 1})
        slower = case(job=index, path="tex2d_pitch", rate=1e8, row={"ratio_to_plain": 0.1})
        cases += [slower, plain, texture]
        against_plain = {"verdict": verdict, "leaders": [(texture if ratio > 1 else plain)["name"]]}
        verdicts.append({"contenders": plain["contenders"], "verdict": "tie", "against_plain": against_plain})
    return result(cases, verdicts=verdicts, **rest)


def test_findings_are_the_files_verdicts_whatever_the_rates(tmp_path):
    content = judged((3, "win"), (1.5, "win"), (0.25, "win"), (1.01, "tie"), (5, "unclear"))
    findings = findings_of(load(save(tmp_path, content)))
    assert [(one.outcome, one.ratio) for one in findings] == [
        ("win", 3),
        ("win", 1.5),
        ("loss", 0.25),
        ("tie", 1.01),
        ("unclear", 5),
    ]
    page = Page(tmp_path, content)
    assert "wins 2, ties 1 and loses 1, with 1 unclear." in page.text
    assert "3.00× tex2djob=0" + "0.250× tex2djob=2" in page.text
    assert page.all("section")[0]["id"] == "findings"


def test_a_cpu_result_says_so_and_gives_no_verdict(tmp_path):
    page = Page(tmp_path, judged((3, "win"), kind="cpu"))
    assert "<title>texbench: CPU" in page.source
    assert "gives no verdict" in page.text
    assert "wins" not in page.text


def test_the_page_needs_nothing_else_and_names_no_folder(tmp_path):
    page = Page(tmp_path, judged((3, "win")))
    links = [attributes[key] for _, attributes in page.tags for key in ("src", "href") if key in attributes]
    anchors = {f"#{section['id']}" for section in page.all("section")}
    assert all(link.startswith("data:") or link in anchors for link in links)
    assert len(page.all("img")) == 1
    assert str(tmp_path) not in page.source


def test_warnings_skips_failures_and_a_run_cut_short_are_shown(tmp_path):
    content = result(
        [case(row={"warnings": ["noisy by 7%"]}), case(path="ldg", row={"warnings": ["noisy by 9%"]})],
        run={"complete": False},
        skipped=[{"name": "mine/big", "reason": "over the limit"}],
        failed=[{"name": "mine/bad", "reason": "wrong value"}],
    )
    text = Page(tmp_path, content).text
    for expected in ("7%", "9%", "mine/big", "over the limit", "mine/bad", "wrong value", "1 case failed", "cut short"):
        assert expected in text


def test_text_from_the_file_stays_text(tmp_path):
    odd = '"></script><u title="x">'
    content = result(
        [case(f"{odd}/{odd}", row={"warnings": [odd]}, **{odd: odd})], failed=[{"name": odd, "reason": odd}]
    )
    content["context"]["texbench"]["device"].update(name=odd, driver=odd)
    page = Page(tmp_path, content)
    assert not page.all("u")
    assert page.all("abbr") == [{"title": odd}]
    assert f"driver {odd}" in page.text


def test_several_results_are_told_apart(tmp_path):
    page = Page(tmp_path, judged((3, "win")), judged((0.5, "win")))
    assert "Made-up chip (result)Of 1 job, a texture or surface wins 1" in page.text
    assert "Made-up chip (result-2)Of 1 job, a texture or surface wins 0" in page.text
    assert len(page.all("img")) == 2
