"""Plays the fight that the other tests replay. With MAPTOOL_RECORD=1 it is saved for them."""

import os
from dataclasses import asdict

from tests.maptool import recording


def snapshot(gm, addresses):
    tokens = {address: gm.look_at(address) for address in addresses}
    return {address: asdict(token) | {"states": sorted(token.states)} for address, token in tokens.items()}


def test_the_recorded_fight_is_still_what_maptool_sends(gm, host):
    knight = gm.add_token("<b>«Þóra»</b>", ["Ann"], HP="12", AC="4", Strength="13")
    goblin = gm.add_token("007", HP="7", AC="6", Movement="60 (20)")
    start = snapshot(gm, (knight, goblin))

    gm.press("Set up token", knight, Class="Fighter", Level="3", Weapon="Sword", Shield="Yes")
    gm.press("Set up token", goblin, Weapon="Dagger", **{"Or hit": "1-1"})
    gm.press("Initiative")
    gm.do("next")
    gm.press("Attack", knight, Dice="attack 19; damage 2")
    gm.do("next")
    gm.press("Attack", goblin, Dice="attack 20; damage 3")
    gm.click_link("Yes")
    gm.press("Attack", knight, Dice="attack 19; damage 6", **{"Roll in secret": True})
    gm.press("Undo")
    gm.press("Attack", knight, Dice="attack 19; damage 5")

    end = snapshot(gm, (knight, goblin))
    assert (end[knight]["properties"]["AC"], end[goblin]["states"]) == ("5", ["Dead"])
    exchanges = [
        {
            "sent": each["sent"] | ({"key": "t:KEY"} if "key" in each["sent"] else {}),
            "reply": recording.gist(each["reply"]),
        }
        for each in host.adapter.exchanges
        if each["sent"]["type"] != "hello"  # refused, since it comes before the pairing
    ]
    if os.environ.get("MAPTOOL_RECORD"):
        recording.write(start, exchanges, end)
    _, recorded, _ = recording.read()
    assert [sorted(each["sent"]) for each in exchanges] == [sorted(each["sent"]) for each in recorded]
