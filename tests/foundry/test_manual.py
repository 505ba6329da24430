"""The examples of the manual's page on Foundry."""

from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.table import Table
from tests.manual.pages import blocks


def test_the_macro(open_world):
    gm = open_world().begin("bx")
    gm.choose([gm.place(cast.RED)], [gm.place(cast.TROLL)])
    gm.run(f"async () => {{ {blocks('foundry', 'js')[0]} }}")
    expect(gm.cards.filter(has_text="Red Knight attacks Troll")).to_contain_text("+2 modifier")
    expect(gm.cards.last).to_contain_text("6d6")


def test_the_profile(tmp_path):
    path = tmp_path / "profiles" / "foundry" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(blocks("foundry", "toml")[0], "utf-8")
    table = Table(tmp_path, system="mine", ruleset="bx")
    orc = table.actor({"name": "Orc"}, health_value=9, health_max=9, defence_total=13)
    table.damage(4, orc)
    assert table.table.actors[orc].values["system.health.value"] == 5
    assert table.token(orc).ac == 6
