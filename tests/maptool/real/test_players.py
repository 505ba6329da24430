"""A table of real clients, joined over loopback."""

import socket

import pytest

from tests.maptool.real.program import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def join(seat, name, role, port, tries=3):
    """MapTool may lose its greeting, or its request for the add-on, which it repeats only if restarted."""
    try:
        assert seat.do("join", name, role=role, port=port)
        wait_for(lambda: "Attack" in seat.buttons() and seat.do("add-on-ready"))
    except AssertionError:
        seat.restart()
        if tries == 1:
            raise
        return join(seat, name, role, port, tries - 1)
    seat.do("allow", False)  # only the GM who runs the bridge needs it
    seat.forget_chat()
    return seat


@pytest.fixture
def table(gm, knight, goblin, seats):
    """Gives a way to start MapTool's server, under a name other than the one that ran Set up."""
    gm.press("Set up token", goblin, Weapon="Spear", **{"Or hit": "1"})
    guests = []

    def open_table(host, *others):
        port = free_port()
        host[0].do("host", host[1], role=host[2], port=port)
        guests.extend(join(seats(number), name, role, port) for number, name, role in others)
        return guests

    yield open_table
    for guest in guests:
        guest.leave()


@pytest.fixture
def ann(gm, table):
    return table((gm, "GM", "GM"), (1, "Ann", "PLAYER"))[0]


def test_a_players_attack_is_resolved_by_the_gm_and_hides_the_monsters_numbers(gm, ann, host, knight, goblin):
    ann.select(knight)
    ann.do("press", "Attack")
    assert not any("secret" in label or "Dice" in label for label in ann.dialog())
    ann.submit({"Modifier to hit": "+30"})
    seen = ann.awaits("Knight attacks Goblin")
    assert "Hit" in seen
    assert not any(word in seen for word in ("AC", "hp", "Undo", "needs"))
    assert "AC 6" in gm.hear()
    assert wait_for(lambda: ann.hp(goblin) < 7)
    assert (host.clicks()[-1]["user"], host.clicks()[-1]["gm"]) == ("t:Ann", 0)


def test_a_player_uses_only_their_own_tokens_and_buttons(gm, ann, knight, goblin):
    ann.do("type", """[h, macro("click@lib:trollbridge"): '{"action": "stand", "actor": "Goblin"}']""")
    assert ann.awaits("Goblin is not yours")
    ann.press("Status", goblin)
    assert ann.awaits("not yours")
    assert not {"Set up token", "Undo", "Set up"} & set(ann.buttons())
    ann.press("Status")
    assert "Goblin" not in ann.awaits("Knight: 12/12")


def test_a_player_attacks_with_their_one_token_whoever_they_select(gm, ann, knight, goblin):
    ann.press("Attack", goblin)
    assert ann.awaits("Knight attacks Goblin")


def test_a_player_is_offered_a_foe_outside_their_window(gm, ann, knight, goblin):
    gm.evaluate(f'moveToken(16, 1, 0, "{goblin}")')
    wait_for(lambda: goblin not in ann.evaluate("getVisibleTokens()"))
    ann.press("Attack", knight, Target="Goblin (75")
    assert ann.awaits("Goblin")


def test_a_player_is_not_offered_a_hidden_token(gm, ann, knight):
    lurker, ghost = gm.add_token("Lurker"), gm.add_token("Ghost")
    gm.evaluate(f'setLayer("GM", "{lurker}") + setVisible(0, "{ghost}")')
    shy = gm.add_token("Shy")
    gm.evaluate(f'setOwnerOnlyVisible(1, "{shy}")')
    gm.add_token("Last")

    def offered():
        ann.select(knight)
        ann.do("press", "Attack")
        names = {item.split()[0] for item in ann.dialog()["Target"]["items"]}
        ann.cancel()
        return names

    assert wait_for(lambda: offered() == {"Goblin", "Last", "Knight"})


def test_the_owner_answers_the_shield_question_from_a_link(gm, ann, knight, goblin):
    gm.press("Attack", goblin, Dice="attack 20; damage 5")
    assert ann.awaits("Splinter the shield")
    assert "Cancel" not in ann.links()
    ann.click_link("No")
    assert wait_for(lambda: gm.hp(knight) == ann.hp(knight) == 7)


def test_a_players_claim_for_a_flaw_waits_for_the_gm(gm, host, table, knight):
    gm.set_up(host, Experience=True)
    (ann,) = table((gm, "GM", "GM"), (1, "Ann", "PLAYER"))
    for flaw, answer, outcome in [("pride", "No", "does not allow"), ("greed", "Yes", "XP 0 → 80")]:
        ann.press("Claim a flaw", knight, Which=flaw)
        assert gm.awaits(f"Knight claims 80 XP for being hindered by {flaw}")
        assert ann.awaits("The GM has a question") and not ann.links()
        gm.click_link(answer)
        assert ann.awaits(outcome)


def test_a_gm_without_the_bridge_sets_up_a_token_from_blank_boxes(gm, table, goblin):
    (second,) = table((gm, "GM", "GM"), (1, "Guest", "GM"))
    second.select(goblin)
    second.do("press", "Set up token")
    assert second.shown()["Hit points"] == ""
    second.fill_in({"Hit points": "3"})
    assert wait_for(lambda: gm.hp(goblin) == 3)


def test_a_secret_roll_and_a_hidden_token_reach_no_player(gm, ann, knight, goblin):
    assert "Goblin" in gm.press("Saving throw", goblin, **{"Roll in secret": True})
    assert "7" in gm.press("Status", goblin)
    gm.evaluate(f'setVisible(0, "{goblin}")')
    assert "Goblin" in gm.press("Attack", goblin, Dice="attack 2")
    assert "Goblin" in gm.press("Initiative", knight, goblin)
    gm.press("Add wound", goblin, Wound="Stunned")
    gm.do("next")
    gm.do("next")
    assert "Goblin: Stunned" in gm.hear()
    gm.press("Saving throw", knight)
    cards = [line for line in ann.awaits("Saving throw: Knight").splitlines() if "received init" not in line]
    assert "Goblin" not in "".join(cards)


def test_what_reaches_everyone_names_no_monster_to_a_player(gm, ann, goblin):
    gm.evaluate(f'setLayer("GM", "{goblin}")')
    gm.press("Set up token", goblin, Role="Boss")
    gm.press("Damage", goblin, Damage="20", Row="4")
    assert "Tourniquet: Goblin" in gm.press("End fight")
    assert "Goblin: Bleeding" in gm.press("Pass time", Rounds="1")
    assert "Does Goblin die?" in gm.press("Rest")
    assert "Goblin is dead" in gm.click_link("Yes")
    seen = ann.awaits("The rest lasts")
    assert "The fight is over" in seen and "Goblin" not in seen


def test_the_slash_command_gives_a_player_links_that_work(gm, ann, knight):
    ann.do("type", "/trollbridge")
    assert "Attack" in ann.hear() and "Undo" not in ann.links()
    ann.select(knight)
    ann.click_link("Status")
    assert ann.awaits("Knight")


def test_with_two_gms_each_click_reaches_the_bridge_once(gm, table, host, knight, goblin):
    second, ann = table((gm, "Zed", "GM"), (1, "007", "GM"), (2, "Ann", "PLAYER"))
    before = len(host.clicks())
    second.press("Damage", goblin, Damage="2")
    assert wait_for(lambda: second.hp(goblin) == 5)
    ann.press("Damage", knight, Damage="1")
    second.awaits("Cancel")
    second.click_link("Yes")
    assert wait_for(lambda: ann.hp(goblin) == 4)
    gm.press("Damage", goblin, Damage="1")
    assert wait_for(lambda: ann.hp(goblin) == second.hp(goblin) == 3)
    assert [click["user"] for click in host.clicks()[before:]] == ["t:007", "t:Ann", "t:007", "t:Zed"]


def test_with_no_gm_the_player_is_told(gm, table, knight):
    table((gm, "Ann", "PLAYER"))
    assert "The GM who runs the bridge is not connected" in gm.press("Status", knight)


def test_with_only_a_gm_who_has_no_bridge_the_player_is_told(gm, table, knight):
    table((gm, "Ann", "PLAYER"), (1, "Guest", "GM"))
    gm.press("Status", knight)
    assert gm.awaits("is not connected")


def test_when_the_bridge_is_down_both_player_and_gm_are_told(gm, ann, host, knight):
    host.stop()
    ann.press("Status", knight)
    assert ann.awaits("did not get through")
    assert "Start it" in gm.hear()


def test_a_player_who_steps_the_tracker_ticks_the_clocks(gm, ann, goblin):
    gm.press("Add wound", goblin, Wound="Stunned")
    gm.press("Initiative")
    gm.do("next")
    wait_for(lambda: ann.json("getInitiativeList()")["current"] == 0)
    assert gm.look_at(goblin).states == {"Incapacitated"}
    ann.do("next")
    assert wait_for(lambda: gm.look_at(goblin).states == set())
