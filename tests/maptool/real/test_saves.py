"""Campaign files that are loaded again or copied, and a bridge that is away."""

import pytest


@pytest.fixture
def files(gm, tmp_path):
    class Files:
        def save(self, name):
            gm.do("save", str(tmp_path / f"{name}.cmpgn"))

        def load(self, name):
            gm.do("load", str(tmp_path / f"{name}.cmpgn"))
            gm.forget_chat()

    return Files()


@pytest.fixture
def bleeding(gm, knight):
    gm.press("Add wound", knight, Wound="Bleeding", Lasts="9 rounds")
    gm.press("Initiative", knight)
    gm.do("next")
    return knight


def step(gm, turns):
    for _ in range(turns):
        gm.do("next")
    return gm.hear()


def test_rounds_played_again_after_loading_an_older_save_are_counted_again(gm, host, bleeding, files):
    files.save("evening")
    for _ in range(3):
        step(gm, 3)
        assert "dies in 6 rounds" in gm.press("Status", bleeding)
        files.load("evening")
    assert len(host.bridge.registry.campaigns) == 1


def test_a_copy_has_its_own_rules_questions_and_log(gm, host, knight, goblin, files):
    files.save("copy")
    assert "Splinter" in gm.press("Damage", knight, Damage="5")
    files.save("original")

    files.load("copy")
    gm.set_up(host, "The Bastard")
    assert "Splinter" not in gm.press("Damage", goblin, Damage="2")
    assert "Drain" in gm.buttons()
    files.save("copy")

    files.load("original")
    assert "Splinter" in gm.press("Status", goblin)
    gm.click_link("No")
    assert (gm.hp(knight), gm.hp(goblin), "Drain" in gm.buttons()) == (7, 7, False)

    files.load("copy")
    gm.press("Undo")
    assert (gm.hp(knight), gm.hp(goblin), "Drain" in gm.buttons()) == (12, 7, True)
    logs = [host.command("log", id) for id in host.bridge.registry.campaigns]
    assert [("Goblin takes" in log, "Knight takes" in log) for log in logs] == [(True, False), (False, True)]


def test_turns_stepped_while_the_bridge_is_down_are_counted_when_it_is_back(gm, host, bleeding, files):
    host.stop()
    assert "That turn will be counted" in step(gm, 2)
    files.save("evening")
    files.load("evening")
    host.start()
    assert "dies in 7 rounds" in gm.press("Status", bleeding)
    step(gm, 1)
    assert "dies in 6 rounds" in gm.press("Status", bleeding)


@pytest.mark.parametrize(("way", "ac"), [("Descending", 13), ("Ascending", 6)])
def test_a_change_of_scale_asks_which_way_the_tokens_run(gm, host, goblin, way, ac):
    assert "Ready to play" in gm.set_up(host, host.bridge.library.name_of("trollsmyth-5e"), ac=way)
    assert f"AC {ac}" in gm.press("Status", goblin)
