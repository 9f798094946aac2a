"""Finding, loading and listing plugins."""

import json
import shutil

import pytest


def test_list_shows_benchmarks_then_parameters(texbench, plugin_dir):
    assert "Reads nothing" in texbench("list", "--plugin-dir", plugin_dir()).stdout
    details = texbench("list", "--plugin-dir", plugin_dir(), "fixture").stdout
    assert "Takes a whole number from 1 to 1000, or auto." in details
    assert "Applies where ending is fail." in details
    assert 'Did you mean "fixture/idle"?' in texbench.refuses("list", "idel", "--plugin-dir", plugin_dir())


def test_list_as_json_is_typed(texbench, plugin_dir):
    listing = json.loads(texbench("list", "fixture/idle", "--json", "--plugin-dir", plugin_dir()).stdout)
    assert [(plugin["name"], plugin["version"]) for plugin in listing["plugins"]] == [("fixture", "2.5")]
    [benchmark] = listing["benchmarks"]
    assert json.dumps([param["default"] for param in benchmark["params"]]) == '["skip", 1, false]'
    assert benchmark["params"][2]["only_if"] == {"ending": ["fail"]}


def test_the_hash_tells_builds_apart(texbench, plugin_dir):
    folder = plugin_dir()

    def file_hash():
        return json.loads(texbench("list", "fixture", "--json", "--plugin-dir", folder).stdout)["plugins"][0]["hash"]

    before = file_hash()
    assert file_hash() == before
    with (folder / "libfixture.so").open("ab") as file:
        file.write(b"\0")
    assert file_hash() != before


def test_the_current_folder_is_searched_only_if_named(texbench, plugin_dir, work):
    shutil.copy(plugin_dir() / "libfixture.so", work)
    shutil.copytree(plugin_dir(), work / "plugins")
    assert "fixture/idle" not in texbench("list").stdout
    assert "no such folder" in texbench.refuses("list", "--plugin-dir", "")
    assert "fixture/idle" in texbench("list", "--plugin-dir", ".").stdout


def test_a_missing_folder_is_an_error(texbench):
    assert "--plugin-dir nowhere: no such folder" in texbench.refuses("list", "--plugin-dir", "nowhere")


@pytest.mark.parametrize(
    ("variant", "message"),
    [("newer", "libnewer.so needs a newer texbench"), ("no_entry", "does not export texbench_plugin_entry")],
)
def test_other_libraries_are_refused(texbench, plugin_dir, variant, message):
    assert message in texbench.refuses("list", "--plugin-dir", plugin_dir(variant))


@pytest.mark.parametrize(("length", "message"), [(0, "it is no shared library"), (3000, "cut short")])
def test_a_damaged_file_is_refused(texbench, plugin_dir, length, message):
    file = plugin_dir() / "libfixture.so"
    file.write_bytes(file.read_bytes()[:length])
    assert message in texbench.refuses("list", "--plugin-dir", file.parent)


def test_two_files_may_not_share_a_name_but_a_folder_may_be_named_twice(texbench, plugin_dir):
    first, second = plugin_dir(name="first"), plugin_dir(name="second")
    assert texbench("list", "--plugin-dir", first, "--plugin-dir", first).stdout.count("fixture/idle") == 1
    message = texbench.refuses("list", "--plugin-dir", first, "--plugin-dir", second)
    assert 'duplicate plugin name "fixture"' in message
    assert str(first) in message
    assert str(second) in message
