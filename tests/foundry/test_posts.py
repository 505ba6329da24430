"""The bridge's dice as Foundry's rolls."""

import pytest

from trollbridge.dice import parse, seeded_draw
from trollbridge.vtt.protocol import CardRoll
from trollbridge_adapters.foundry.posts import roll_data


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("1d20", "1d20"),
        ("2d6kh1+1", "2d6kh1 + 1"),
        ("2d20kl1", "2d20kl1"),
        ("3d10+1d10-2", "3d10 + 1d10 - 2"),
        ("9d2![fire]+4d2r1", "9d2x + 4d2r1"),
        ("d66", "1d6 * 10 + 1d6"),
        ("1d6*10", "1d6 * 10"),
        ("7-1d4", "0 - 1d4 + 7"),
        ("(1d4+1d6)*3", "1d4 + 1d6"),
    ],
)
def test_a_roll_keeps_every_face_and_its_terms_come_to_its_total(text, formula):
    roll = parse(text).roll(seeded_draw(1))
    data = roll_data(
        CardRoll(purpose="damage", formula=str(roll.expression), faces=roll.faces, total=roll.total)
    )
    assert data["formula"] == formula
    assert [face["result"] for term in data["terms"] for face in term.get("results", ())] == roll.faces

    def worth(term):
        if term["class"] == "Die":
            return sum(face["result"] for face in term["results"] if face["active"])
        return term.get("operator") or term["number"]

    assert parse("+" + " ".join(str(worth(term)) for term in data["terms"])).low == data["total"]
