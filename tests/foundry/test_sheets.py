"""Each file in sheets/ places its actors, takes its steps, and says what the sheets must then hold."""

import json
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "sheets").glob("*.json"))
TOGGLE = "async ([address, icon]) => void (await fromUuidSync(address).toggleStatusEffect(icon))"


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("file", CASES, ids=lambda file: file.stem)
def test_a_sheet_gives_the_right_result(open_world, file, generation):
    case = json.loads(file.read_bytes())
    evening = open_world(case["system"], generation)
    gm = evening.begin(case["ruleset"])
    actors = [gm.place(actor) for actor in case["actors"]]
    for step in case["steps"]:
        evening.faces = step.get("faces", [])
        if "icon" in step:
            gm.run(TOGGLE, [actors[step["on"]], step["icon"]])
            continue
        actor = actors[step["actor"]] if "actor" in step else None
        wishes = {key: step[key] for key in step.keys() & {"options", "dice"}}
        assert gm.click(step["action"], actor, [actors[place] for place in step["targets"]], **wishes)
    for expected in case["expect"]:
        assert gm.value(actors[expected["actor"]], expected["path"]) == expected["right"], case["title"]
