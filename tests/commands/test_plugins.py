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


def test_list_sums_up_the_modes_for_each_axis(texbench):
    details = " ".join(texbench("list", "trace/replay").stdout.split())
    assert "Takes clamp, border, wrap, mirror, or 2 or 3 of them joined by +." in details
    assert "Applies where address is border, alone or joined with others." in details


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


def test_the_variable_names_folders_as_the_option_does(texbench, plugin_dir, tmp_path):
    folder = plugin_dir()
    variable = {"TEXBENCH_PLUGIN_PATH": f"{tmp_path / 'gone'}:{folder}"}
    done = texbench("list", "--plugin-dir", folder, env=variable)
    assert done.stdout.count("fixture/idle") == 1
    assert f"ignoring {tmp_path / 'gone'} in TEXBENCH_PLUGIN_PATH: no such folder" in done.stderr
    assert "fixture/idle" in texbench("list", env=variable).stdout


@pytest.mark.parametrize("value", ["", ":", "/usr/share::", ".", "./", "plugins", "../a folder"])
def test_the_variable_never_stands_for_the_current_folder(texbench, plugin_dir, work, value):
    shutil.copy(plugin_dir() / "libfixture.so", work)
    shutil.copytree(plugin_dir(), work / "plugins")
    done = texbench("list", env={"TEXBENCH_PLUGIN_PATH": value, "FIXTURE_MARK": "loaded"})
    assert not (work / "loaded").exists()
    assert ("give the whole path" in done.stderr) == (":" not in value and value != "")


def test_no_config_or_result_file_loads_code(texbench, plugin_dir, config, idle, work):
    folder = plugin_dir()
    library = str(folder / "libfixture.so")
    marked = {"FIXTURE_MARK": "loaded"}
    texbench(*idle(), "-o", folder / "result.json", env=marked)
    (work / "loaded").unlink()

    for name in ("fixture/idle", library, f"{library}/idle"):
        assert "unknown benchmark" in texbench.refuses("run", config(name).rename(folder / "config.json"), env=marked)
    for key in ("plugins", "plugin_dir", "plugin-dir"):
        (folder / "config.json").write_text(json.dumps({key: str(folder), "benchmarks": [{"name": "fixture/idle"}]}))
        texbench.refuses("run", folder / "config.json", env=marked)
    result = json.loads((folder / "result.json").read_text())
    result["context"]["texbench"]["plugins"][library] = {"file": library, "path": library}
    (folder / "result.json").write_text(json.dumps(result))
    texbench("export", folder / "result.json", "--csv", "rows.csv", env=marked)
    texbench("compare", folder / "result.json", folder / "result.json", env=marked)
    texbench.refuses("run", config(), "--device", "cpu", "--resume", "-o", folder / "result.json", env=marked)
    assert not (work / "loaded").exists()


def test_a_folder_without_a_library_is_pointed_out(texbench):
    assert "--plugin-dir . has no .so file" in texbench("list", "--plugin-dir", ".").stderr


def test_a_library_for_another_processor_is_named_as_such(texbench, plugin_dir):
    file = plugin_dir() / "libfixture.so"
    content = bytearray(file.read_bytes())
    content[18:20] = (21).to_bytes(2, "little")  # e_machine: 64-bit PowerPC
    file.write_bytes(content)
    assert "built for another kind of processor" in texbench.refuses("list", "--plugin-dir", file.parent)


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


def test_a_users_plugin_takes_the_place_of_a_shipped_one_of_its_name(installed, plugin_dir):
    folder = plugin_dir(name="mine")
    done = installed("list", "--json", "--plugin-dir", folder)
    assert [plugin["name"] for plugin in json.loads(done.stdout)["plugins"]] == ["fixture"]
    assert f"{folder}/libfixture.so takes the place of the shipped plugin fixture" in done.stderr


def test_two_files_may_not_share_a_name_but_a_folder_may_be_named_twice(texbench, plugin_dir):
    first, second = plugin_dir(name="first"), plugin_dir(name="second")
    assert texbench("list", "--plugin-dir", first, "--plugin-dir", first).stdout.count("fixture/idle") == 1
    message = texbench.refuses("list", "--plugin-dir", first, "--plugin-dir", second)
    assert 'duplicate plugin name "fixture"' in message
    assert str(first) in message
    assert str(second) in message


@pytest.mark.parametrize(("how", "ending"), [("abort", "died of signal 6"), ("exit", "exited with status 0")])
def test_a_plugin_that_ends_the_process_while_loading_is_named(texbench, plugin_dir, how, ending):
    message = texbench.refuses("list", "--plugin-dir", plugin_dir(), env={"FIXTURE_LOADING": how})
    assert f"libfixture.so {ending}" in message
    assert message.count("hello from the plugin") == 1


def test_what_a_plugin_prints_while_loading_goes_to_standard_error_once(texbench, plugin_dir):
    done = texbench("list", "fixture", "--json", "--plugin-dir", plugin_dir(), env={"FIXTURE_LOADING": "print"})
    assert json.loads(done.stdout)["benchmarks"]
    assert done.stderr == "hello from the plugin\n"
