import time
from contextlib import suppress

import pytest
from click.testing import CliRunner

from trollbridge.cli import main
from trollbridge.rulesets import Library


class Folder:
    """A rules folder."""

    def __init__(self, path):
        self.path = path
        path.mkdir()

    def write(self, text, name="mine", extends="trollsmyth"):
        head = f'extends = "{extends}"\n' if extends else ""
        path = self.path / f"{name}.toml"
        draft = path.with_suffix(".draft")  # so that a watching server never finds it half written
        draft.write_text(head + text, "utf-8")
        for _ in range(100):
            with suppress(PermissionError):  # on Windows, for the moment in which that server is reading it
                return draft.replace(path)
            time.sleep(0.01)
        return draft.replace(path)

    def rules(self, text, **details):
        self.write(text, **details)
        return Library(self.path).get("mine")

    def run(self, *arguments, **details):
        arguments = [*map(str, arguments), "--rules", str(self.path)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False, **details)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "rules")
