"""House rules that no client has heard of."""

import shutil
from pathlib import Path

from trollbridge.rulesets import Library

REGROWS = """
[features.regrows]
on = "start-turn"
roles = "everyone"
do = { heal = 1 }
"""
BREATH_AND_BALM = """
[abilities.breath]
targets = "many"
range = 10
do = { damage = 2, blockable = false }

[abilities.balm]
targets = "one"
do = { heal = 1 }
"""


def library_with(text, folder):
    """The rule set "mine" is Trollsmyth's with that added."""
    rules = folder / "rules"
    rules.mkdir(exist_ok=True)
    (rules / "mine.toml").write_text(f'format = 2\nextends = "trollsmyth"\n{text}', encoding="utf-8")
    return Library(rules)


def library_with_luck(folder):
    """The rule set "mine" has the example add-on of that name."""
    (folder / "rules").mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "examples" / "house-rules" / "luck.toml", folder / "rules")
    return library_with('addons = "luck"', folder)
