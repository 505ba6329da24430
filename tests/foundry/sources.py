"""Lets the tests run on the game systems' own code for attacks, damage, defeat and initiative.

    FOUNDRY_SYSTEMS=FOLDER pytest tests/foundry

FOLDER holds a checkout of any of the systems, each named by its id. Their methods then take the place of the
stand-in's, so a test that now fails shows where the stand-in, or the module, has a system wrong.
"""

import json
import os
import re
from pathlib import Path

# By system: the class of the stand-in's, the system's file, and the methods to take from it.
METHODS = {
    "ose": [
        ("Actor", "src/module/actor/entity.js", "update targetAttack applyDamage"),
        ("Item", "src/module/item/entity.js", "rollWeapon"),
        ("Combatant", "src/module/combat/combatant.ts", "isDefeated"),
    ],
    "swords-wizardry": [
        ("Actor", "module/actor/actor.mjs", "_preUpdate"),
        ("Item", "module/item/item.mjs", "roll"),
        ("Combat", "module/combat/combat.mjs", "combatTurn roundStart"),
    ],
    "dnd5e": [
        (
            "Actor",
            "module/documents/actor/actor.mjs",
            "modifyTokenAttribute applyDamage calculateDamage #changeHasEffect #changeIsIgnored",
        ),
        ("Actor", "module/data/actor/templates/attributes.mjs", "preUpdateHP onUpdateHP"),
    ],
    "basicfantasyrpg": [
        (
            "Actor",
            "module/documents/actor.mjs",
            "_prepareMonsterData _calculateMonsterAttackBonus _calculateMonsterXPValue",
        ),
    ],
}
MODULES = {"swords-wizardry": ["module/helpers/rpc.mjs"]}  # those that import nothing are taken whole


def scripts_for(system):
    """What each page must run before the module does. Nothing, unless that system's source is at hand."""
    folder = Path(os.environ.get("FOUNDRY_SYSTEMS", ""), system)
    if "FOUNDRY_SYSTEMS" not in os.environ or system not in METHODS or not folder.is_dir():
        return []
    taken = {
        "methods": [
            [kind, _method(folder / file, name)]
            for kind, file, names in METHODS[system]
            for name in names.split()
        ],
        "modules": [(folder / file).read_text(encoding="utf-8") for file in MODULES.get(system, ())],
    }
    return [f"import(location.origin + '/sources.js').then(({{ take }}) => take({json.dumps(taken)}))"]


def _method(file, name):
    """Its text. A private one is made public, so that it can move to another class."""
    pattern = rf"^  (?:static )?((?:async |get )?{name}\(.*?^  \}})"
    found = re.search(pattern, file.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    assert found, f"{file} no longer has {name}"
    return re.sub(r"#(?=[a-z]\w*\()", "private_", found[1])
