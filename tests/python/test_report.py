"""The HTML page."""

import json
import subprocess
from html.parser import HTMLParser

from made_up import HOSTILE, case, hostile, judged, result, save, workload

from texbench import load
from texbench.page import report_page
from texbench.rerun import rerun_command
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


def test_the_parts_come_in_order_with_whole_workloads_first(tmp_path):
    about = {
        "whole/forces": {"title": "Forces between particles", "whole_job": True},
        "best/image": {"peak_rate": True},
        "mine/walk": {"description": "Walks about", "params": [{"name": "job", "help": "Which walk"}]},
    }
    content, whole = judged((3, "win"), (0.25, "win"), about=about), workload("whole/forces")
    content["benchmarks"] += [*whole["benchmarks"], case("best/image", format="f32")]
    content["verdicts"] += whole["verdicts"]
    page = Page(tmp_path, content)
    assert [section["id"] for section in page.all("section")] == [
        *("jobs", "findings", "plugin-best", "plugin-whole", "plugin-mine"),
        *("errors", "warnings", "skips", "failures", "cases"),
    ]
    assert "texturea filtered table2.00×0.20%loads" in page.text
    assert len([one for one in page.all("details") if "open" in one]) == 1
    assert page.text.index("Forces between particles") < page.text.index("Access patterns")
    assert "3.00× tex2djob=0" + "0.25× tex2djob=1" in page.text
    assert "mine/walk: Walks about" in page.text
    assert "job: Which walk" in page.text
    assert "does not say" not in page.text


def test_several_gpus_open_with_their_speeds_job_by_job_and_then_the_winners_that_differ(tmp_path):
    first, second = workload(), workload()
    second["context"]["texbench"]["device"]["name"] = "Other"
    plain = second["benchmarks"][1]
    plain |= {"real_time": 250.0, "lookups_per_second": 400e9}
    second["verdicts"][0]["against_plain"]["leaders"] = [plain["name"]]
    page = Page(tmp_path, first, second)
    assert page.all("img")[0]["alt"] == "The speed of Other against Made-up chip, job by job"
    parts = ["as above500 ns250 ns2.00×", "the winner is reversed in 1", "What to use on Other"]
    assert sorted(parts, key=page.text.index) == parts


def test_the_opening_starts_with_its_answer_in_a_sentence(tmp_path):
    lead = "Of 1 job, textures win 1 (2.00×). If the data is read only once, the choice changes for 1 job."
    assert lead in Page(tmp_path, workload()).text
    faster = workload()
    faster["context"]["texbench"]["device"]["name"] = "Other"
    faster["benchmarks"][2] |= {"real_time": 250.0, "lookups_per_second": 400e9}
    assert "In 1 job, Other is 2.00× as fast as Made-up chip." in Page(tmp_path, workload(), faster).text


def test_the_job_that_is_as_above_comes_right_below_its_heading(tmp_path):
    content = workload(size=2, mode="a")
    for job in (workload(size=1, mode="a"), workload(size=1, mode="b")):
        content["benchmarks"] += job["benchmarks"]
    text = Page(tmp_path, content).text
    assert text.index("as above") < text.index("size=2")


def test_a_closed_section_says_what_its_plugin_measures(tmp_path):
    content = result(
        [case()],
        about={"mine/walk": {"title": "A walk"}},
        run={"plugins": {"mine": {"description": "Walks of all kinds"}}},
    )
    assert "<h2>mine</h2><small>Walks of all kinds</small></summary>" in Page(tmp_path, content).source


def test_replayed_coordinates_are_no_whole_workload(tmp_path):
    text = Page(tmp_path, workload(about={"takes_files": True})).text
    assert "Replayed coordinates" in text
    assert "What to use" not in text


def test_a_result_without_declarations_says_so(tmp_path):
    assert "does not say what some of its benchmarks time" in Page(tmp_path, judged((3, "win"))).text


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
        run={"complete": False, "warnings": ["Another process used the GPU."]},
        skipped=[{"name": "mine/big", "reason": "over the limit"}],
        failed=[{"name": "mine/bad", "reason": "wrong value"}],
    )
    text = Page(tmp_path, content).text
    for expected in (
        "7%",
        "9%",
        "mine/big",
        "over the limit",
        "mine/bad",
        "wrong value",
        "1 case failed",
        "is incomplete",
    ):
        assert expected in text
    assert max(map(text.index, ["is incomplete", "Another process", "1 case failed"])) < text.index("Reads alone")


def test_text_from_the_file_stays_text(tmp_path):
    page = Page(tmp_path, hostile())
    assert (len(page.all("u")), len(page.all("script"))) == (0, 2)
    assert f"driver {HOSTILE}" in page.text


def test_several_gpus_share_their_plots_and_are_compared_without_the_cpu(tmp_path):
    page = Page(tmp_path, judged((3, "win")), judged((0.5, "win")), judged((9, "win"), kind="cpu"))
    assert "result-2 against result" in page.text
    assert "1 job where the winner is reversed" in page.text
    assert "CPU result-3: A run on the CPU gives no verdict." in page.text
    assert "CPU result-3 against" not in page.text
    assert len(page.all("img")) == 2


def test_the_shell_passes_on_the_text_of_a_command_unchanged(tmp_path):
    params = {"path": "tex2d", "file": HOSTILE + "\n\x1b%s\\ é", "angle": 0.1, "seamless": True}
    loaded = load(save(tmp_path, result([case(**params)])))
    command = rerun_command(loaded, loaded.cases[0])
    assert command.isascii()
    assert command.isprintable()
    done = subprocess.run(["sh", "-c", f"texbench() {{ cat; }}; {command}"], capture_output=True, check=True)
    assert json.loads(done.stdout) == {"benchmarks": [{"name": "mine/walk", "params": params}]}
