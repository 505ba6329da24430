"""Rule sets and fighters for the odds' tests."""

from pathlib import Path

from trollbridge import harness
from trollbridge.rules import Token
from trollbridge.rules.monsters import bestiary
from trollbridge.rulesets import Library

EXAMPLES = Path(__file__).parents[2] / "examples"
LIBRARY = Library(EXAMPLES / "house-rules")


def scenario(name):
    return harness.load(EXAMPLES / "scenarios" / f"{name}.toml", LIBRARY)


def token(hp=6, **fields):
    usual = {"role": "minion", "class": "fighter", "level": 3, "ac": 9, "weapon": "dagger"}
    return Token.model_validate(usual | {"hp": hp, "max_hp": hp} | fields)


def house_rules(folder, text, extends="trollsmyth"):
    (folder / "mine.toml").write_text(f'format = 1\nextends = "{extends}"\nname = "Mine"\n{text}', "utf-8")
    return Library(folder).get("mine")


def monster(rules, id):
    return Token.model_validate({"name": id, **bestiary.listed(rules, id).fields})
