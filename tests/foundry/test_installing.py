"""`trollbridge install foundry`."""

import json
import posixpath
import re
from functools import reduce
from operator import getitem
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from trollbridge import __version__
from trollbridge.cli import main
from trollbridge_adapters.foundry import installing


def install(*arguments):
    return CliRunner().invoke(main, ["install", "foundry", *map(str, arguments)])


@pytest.fixture
def usual(tmp_path, monkeypatch):
    """Where this system keeps Foundry's data."""
    monkeypatch.setattr(installing, "user_data_path", lambda name, appauthor: tmp_path / name)
    monkeypatch.setattr(installing.Path, "home", lambda: tmp_path / "home")
    return tmp_path / "FoundryVTT"


@pytest.mark.parametrize("named", ["", "Data", "Data/modules"])
def test_any_of_foundrys_folders_may_be_named(tmp_path, named):
    modules = tmp_path / "Data" / "modules"
    modules.mkdir(parents=True)
    for _ in range(2):
        assert "Manage Modules" in install("--to", tmp_path / named).output
    manifest = json.loads((modules / "trollbridge" / "module.json").read_bytes())
    assert (manifest["id"], manifest["version"], manifest["socket"]) == ("trollbridge", __version__, True)


def test_the_data_folder_is_found_even_when_it_has_been_moved(usual, tmp_path):
    result = install()
    assert result.exit_code == 2
    assert "--to" in result.output

    (usual / "Data").mkdir(parents=True)
    install()
    assert (usual / "Data/modules/trollbridge/main.js").is_file()

    (tmp_path / "Spiele ü" / "Data").mkdir(parents=True)
    (usual / "Config").mkdir()
    (usual / "Config/options.json").write_text(json.dumps({"dataPath": str(tmp_path / "Spiele ü")}), "utf-8")
    install()
    assert (tmp_path / "Spiele ü/Data/modules/trollbridge/main.js").is_file()


def test_a_folder_that_only_shares_the_name_is_left_alone(tmp_path):
    (tmp_path / "trollbridge").mkdir()
    (tmp_path / "trollbridge" / "main.js").write_bytes(b"mine")
    assert install("--to", tmp_path).exit_code == 2
    assert (tmp_path / "trollbridge" / "main.js").read_bytes() == b"mine"


def test_the_zip_holds_every_file_that_the_module_imports(tmp_path):
    install("--zip", "--to", tmp_path)
    with ZipFile(tmp_path / installing.ZIP_NAME) as archive:
        files = {
            name.removeprefix("trollbridge/"): archive.read(name).decode() for name in archive.namelist()
        }
    manifest = json.loads(files["module.json"])
    imported = {
        posixpath.normpath(posixpath.join(file, "..", name))
        for file, text in files.items()
        for name in re.findall(r'from "(\..+?)"', text)
    }
    named = {"module.json", *manifest["esmodules"], *manifest["styles"], manifest["languages"][0]["path"]}
    assert named | imported == {name for name in files if not name.startswith("icons/")}


@pytest.mark.parametrize("given", ["", "/", "/module.json"])
def test_a_hosted_module_names_where_it_is_installed_and_updated_from(tmp_path, given):
    folder = "https://example.org/mods"
    assert "module.json" in install("--zip", "--url", folder + given, "--to", tmp_path).output
    manifest = (tmp_path / "trollbridge-foundry" / "module.json").read_bytes()
    with ZipFile(tmp_path / "trollbridge-foundry" / installing.ZIP_NAME) as archive:
        assert archive.read("trollbridge/module.json") == manifest
    places = [json.loads(manifest)[key] for key in ("manifest", "download")]
    assert places == [f"{folder}/module.json", f"{folder}/{installing.ZIP_NAME}"]


@pytest.mark.parametrize("address", ["example.org/mods", "https://example.org/get?file=1", ""])
def test_an_address_that_is_no_folder_on_the_web_is_refused(tmp_path, address):
    result = install("--zip", "--url", address, "--to", tmp_path)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "Write it like https://" in result.output


def test_every_word_that_the_module_asks_for_is_in_its_language_file():
    files = {name: content.decode() for name, content in installing.module_files().items()}
    words = json.loads(files["lang/en.json"])["TROLLBRIDGE"]
    asked = set(re.findall(r'(?:say\("|"TROLLBRIDGE\.)([\w.]+)"', "".join(files.values())))
    assert len(asked) > 30
    assert all(isinstance(reduce(getitem, name.split("."), words), str) for name in asked)
