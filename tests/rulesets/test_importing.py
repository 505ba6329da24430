"""Tables as people type them. Each case gives the dice and every row: "numbers=text", cut by " / "."""

# ruff: noqa: E501 - a case reads best on one line

import json

import pytest

from trollbridge.rulesets.importing import TableError, read_table


def understood(text, **options):
    table = read_table(text, **options)
    return f"{table.dice}: " + " / ".join(f"{row.span}={row.text}" for row in table.rows)


ABC = "1d6: 1-2=Ear / 3-5=Lip / 6=Rib"


@pytest.mark.parametrize(
    "separator",
    ["\t", " \t ", ": ", ":", " : ", ". ", ".", ") ", ".) ", " ", "    ", "", " - ", "- ", " – ", "—", " -- ",
     " | ", "|", " = ", " -> ", " → ", ",", ", ", ";", "\xa0", "\u2003", "\t\t", "\n", ":\n", "\n\n", ".\t", ":\t"],
)  # fmt: skip
@pytest.mark.parametrize("heading", ["", "Wounds\n\nd6 Result\n"])
def test_any_separator(separator, heading):
    assert understood(f"{heading}1-2{separator}Ear\n3-5{separator}Lip\n6{separator}Rib\n") == ABC


@pytest.mark.parametrize(
    "numbers",
    ["1-2", "1 - 2", "1 -2", "1- 2", "1–2", "1 — 2", "1−2", "1‑2", "1--2", "01-02", "1,2", "1, 2", "1 or 2", "1 OR 2",
     "1 to 2", "1/2", "½", "1 & 2", "1 and 2", "1..2", "1~2", "1 through 2", "2-1", "**1-2**", "(1-2)", "[1-2]",
     "1-2*", "1-2†", "1-2¹", "1\u2009–\u20092", "\u200b1-2"],
)  # fmt: skip
@pytest.mark.parametrize("separator", ["\t", ": ", " ", " | ", ". "])
def test_any_spelling_of_a_range(numbers, separator):
    assert understood(f"d6\n{numbers}{separator}Ear\n3-5{separator}Lip\n6{separator}Rib") == ABC


@pytest.mark.parametrize(
    ("low", "high"),
    [("2 or lower", "12+"), ("2 or less", "12 +"), ("2 OR LESS", "12 or More"), ("< 3", "> 11"), ("<=2", ">=12"),
     ("≤ 2", "≥ 12"), ("2 and below", "12 and up"), ("up to 2", "12 or higher"), ("Under 3", "Over 11"),
     ("2 or worse", "12 or better"), ("2 or better", "12 or worse"), ("less than 3", "12 and above")],
)  # fmt: skip
@pytest.mark.parametrize("separator", ["\t", ": ", " ", "", " - ", ","])
def test_open_ends(low, high, separator):
    text = f"{low}{separator}Dead\n3-11{separator}Hurt\n{high}{separator}Fine"
    assert understood(text) == "2d6: 2 or less=Dead / 3-11=Hurt / 12+=Fine"


@pytest.mark.parametrize(
    "text",
    [
        "6 Rib\n5-3 Lip\n2-1 Ear",
        "3-5 Lip\n1-2 Ear\n6 Rib",
        "1-2\tEar\n3-5: Lip\n6) Rib",
        "1-2 Ear\n3-5\tLip\n6\tRib",
        "- 1-2: Ear\n- 3-5: Lip\n- 6: Rib",
        "• 1-2 Ear\n• 3-5 Lip\n• 6 Rib",
        "* **1-2.** Ear\n* **3-5.** Lip\n* **6.** Rib",
        "> 1-2: Ear\n> 3-5: Lip\n> 6: Rib",
        "```\n1-2  Ear\n3-5  Lip\n  6  Rib\n```",
        "1-2 Ear\r3-5 Lip\r6 Rib\r",
        "d6 | ActiveCondition\n---|---\n1-2 | Ear\n3-5 | _Lip_\n6 | [Rib](rib.html)",
        "+-----+-----+\n| 1-2 | Ear |\n+-----+-----+\n| 3-5 | Lip |\n+-----+-----+\n| 6   | Rib |\n+-----+-----+",
        "Low,High,ActiveCondition\n1,2,Ear\n3,5,Lip\n6,6,Rib",
        "ActiveCondition,High,Low\nEar,2,1\nLip,5,3\nRib,6,6",
        "1;2;Ear\n3;5;Lip\n6;;Rib",
        "From\tTo\tWound\n1.0\t2.0\tEar\n3.0\t5.0\tLip\n6.0\t\tRib",
        'sep=,\n"Roll","Wound"\n"1,2","Ear"\n"3,4,5","Lip"\n"6","Rib"',
        "Roll,ActiveCondition\n1,2,Ear\n3-5,Lip\n6,Rib",
        "ActiveCondition,d6\nEar,1-2\nLip,3-5\nRib,6",
        ",,,\n,Wounds,,\n,,,\n,D6,WOUND,\n,1-2,Ear,\n,,,\n,3-5,Lip,\n,6,Rib,\n,,,\n,Made in 2012,,",
        '\'1-2,Ear\n="3-5",Lip\n6,Rib',
        "d6\tWound\n1-2\tEar\nd6\tWound\n3-5\tLip\n6\tRib",
        "d6|ActiveCondition|d6|ActiveCondition\n1-2|Ear|6|Rib\n3-5|Lip||",
        "6 Grisly Wounds\n\n1-2 Ear\n3-5 Lip\n6 Rib",
        "12 May 2010\nWounds\n1-2. Ear\n3-5. Lip\n6. Rib",
        "1-2 Ear\n3-5 Lip\n6 Rib\n\nRoll again after 1d4 days.\n3 players hated it.",
        "1-2 Ear\n3-5 Lip\n6 Rib\n* Unless in a helmet.",
        "1-2 Ear\n3-5 Lip\n6 Rib\nHelmets add one to the roll.",
        "1-2. Ear\n3-5. Lip\n6. Rib\n\nNotes:\n1. One.\n2. Two.",
        "1-2   Ear\n3-5   Lip\n6     Rib\n-------\n"
        + "".join(f"{n}.  Note\n    more\n" for n in range(1, 12)),
        "1-2\tEar\n3-5\tLip\n6\tRib\n\n" + "".join(f"{n}. Note\n" for n in range(1, 12)),
        "1-2: Ear\n3-5: Lip\n6: Rib\n\n" + "".join(f"{n}) Note\n" for n in range(1, 12)),
        "Wounds last 1d4 days.\nRoll 1d6:\n1-2 Ear\n3-5 Lip\n6 Rib",
        "Wounds last 1d4 days.\n1-2 Ear\n3-5 Lip\n6 Rib",
        "d6\n\nResult\n\n1-2\n\nEar\n\n3-5\n\nLip\n\n6\n\nRib",
        "1 2 Ear\n3 5 Lip\n6 Rib",
        "1 2 Ear\n3 5 Lip\n6 6 Rib",
        "1 2\tEar\n3 5\tLip\n6\tRib",
    ],
)
def test_layouts(text):
    assert understood(text) == ABC


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("d%\n01-30 A\n31-95 B\n96-00 C", "1d100: 1-30=A / 31-95=B / 96-100=C"),
        ("01-30 A\n31-99 B\n00 C", "1d100: 1-30=A / 31-99=B / 100=C"),
        ("00-96 C\n95-31 B\n30-01 A", "1d100: 1-30=A / 31-95=B / 96-100=C"),
        ("Percentile dice\n00-09 A\n10-99 B", "1d100: 1-9=A / 10-99=B / 100=A"),
        ("d10\n1-5 A\n6-8 B\n9-0 C", "1d10: 1-5=A / 6-8=B / 9-10=C"),
        ("d10\n1-9 A\n0 B", "1d10: 1-9=A / 10=B"),
        ("1d10-1\n0 A\n1-9 B", "1d10-1: 0=A / 1-9=B"),
        ("1D10\n4 and 8-10 A\n1-3 B\n5, 6 or 7 C", "1d10: 1-3=B / 4=A / 5-7=C / 8-10=A"),
        (
            "1d20 + modifiers\n26 + A\n1 - 25 B\n-5-0 C\n-6 or more D",
            "1d20: -6 or less=D / -5 to 0=C / 1-25=B / 26+=A",
        ),
        ("d4\n−9 to −6\tA\n-5--1\tB\n0-4\tC", "1d4: -9 to -6=A / -5 to -1=B / 0-4=C"),
        ("d6\n< 1 A\n1-6 B", "1d6: 0 or less=A / 1-6=B"),
        ("2-: A\n3-11: B\n12+: C", "2d6: 2 or less=A / 3-11=B / 12+=C"),
        ("2no effect\n3-9dazed\n10severed limb\n11-12dead", "2d6: 2=no effect / 3-9=dazed / 10=severed limb / 11-12=dead"),
        ("2 or lowerinstant death\n3-11stunned\n12+a surge", "2d6: 2 or less=instant death / 3-11=stunned / 12+=a surge"),
        ("1 - Ear\n2 - 3 teeth\n3 - 2 ribs\n4 - 1d4 toes", "1d4: 1=Ear / 2=3 teeth / 3=2 ribs / 4=1d4 toes"),
        ("1 Ear\n2 1d4 teeth\n3 -1 to hit\n4 +2 to AC", "1d4: 1=Ear / 2=1d4 teeth / 3=-1 to hit / 4=+2 to AC"),
        ("1\t-2 to hit\n2\t2-7 hp\n3\t1 in 6 die\n4\t1/2 move", "1d4: 1=-2 to hit / 2=2-7 hp / 3=1 in 6 die / 4=1/2 move"),
        ("1   -2 to hit\n2   2-7 hp\n3   1 in 6 die", "1d3: 1=-2 to hit / 2=2-7 hp / 3=1 in 6 die"),
        ("1,Ear\n2,2 teeth\n3,Lip, split", "1d3: 1=Ear / 2=2 teeth / 3=Lip, split"),
        ("1,2 Ear, torn\n3,4 Lip, split\n5,6 Rib", "1d6: 1-2=Ear, torn / 3-4=Lip, split / 5-6=Rib"),
        ("1. Ear; lose 1, 2, or 3\n2. Lip; lose 1, 2, or 3", "1d2: 1=Ear; lose 1, 2, or 3 / 2=Lip; lose 1, 2, or 3"),
        ("1: Out for\n2 rounds.\n2: Lose\n1d4 things.\n3: Die in\n4 days.", "1d3: 1=Out for 2 rounds. / 2=Lose 1d4 things. / 3=Die in 4 days."),
        ("1 You lose\n2 teeth.\n2 Lip.\n3 Out for\n10 minutes.", "1d3: 1=You lose 2 teeth. / 2=Lip. / 3=Out for 10 minutes."),
        ("1 Ear\n2 stunned\n3 Lip\n4 dead", "1d4: 1=Ear / 2=stunned / 3=Lip / 4=dead"),
        ("1   lose\n    2 HP\n2   out for\n    3 rounds", "1d2: 1=lose 2 HP / 2=out for 3 rounds"),
        ("  100  A\n11-99  B\n 2-10  C\n    1  D", "1d100: 1=D / 2-10=C / 11-99=B / 100=A"),
        ("1\tout for\n1 round\n2\tfine", "1d2: 1=out for 1 round / 2=fine"),
        ("1. Scar:\n   1. Neck\n   2. Hand\n2. Lip\n3. Rib", "1d3: 1=Scar: 1. Neck 2. Hand / 2=Lip / 3=Rib"),
        ("1: Scar, roll 1d4\n1) A\n2) B\n3) C\n4) D\n2: Lip\n3: Rib", "1d3: 1=Scar, roll 1d4 1) A 2) B 3) C 4) D / 2=Lip / 3=Rib"),
        ('1,"Ear,\nbadly"\n2,"The ""lip"""', '1d2: 1=Ear, badly / 2=The "lip"'),
        ('1\t"Argh!" you cry\n2\tA 6" gash', '1d2: 1="Argh!" you cry / 2=A 6" gash'),
        ("1|Ear<br>torn\n2|A \\| B &amp; C, if hp < 3*2*1", "1d2: 1=Ear torn / 2=A | B & C, if hp < 3*2*1"),
        ("d2,ActiveCondition,Lasts\n1,Ear,2 days\n2,Lip,", "1d2: 1=Ear. Lasts: 2 days / 2=Lip"),
        ("d3,Damage,ActiveCondition\n1,4,Ear\n2,6,Lip\n3,8,Rib", "1d3: 1=Damage: 4. ActiveCondition: Ear / 2=Damage: 6. ActiveCondition: Lip / 3=Damage: 8. ActiveCondition: Rib"),
        ("Low,High,ActiveCondition\n,2,A\n3,11,B\n12,,C", "2d6: 2 or less=A / 3-11=B / 12+=C"),
        ("1,Ear\n,and more\n2,Lip", "1d2: 1=Ear and more / 2=Lip"),
        ("d66\n11-16 A\n21-26 B\n31-66 C", "1d6*10+1d6: 11-16=A / 21-26=B / 31-66=C"),
        ("3 or less: A\n4-17: B\n18: C", "3d6: 3 or less=A / 4-17=B / 18=C"),
        ("2-4 A\n5-8 B", "2d4: 2-4=A / 5-8=B"),
        ("Roll 2d6+1\n3-7 A\n8-13 B", "2d6+1: 3-7=A / 8-13=B"),
        ("1d6 - 2 wounds\n1-3 A\n4-6 B", "1d6: 1-3=A / 4-6=B"),
        ("d12 + overkill + 2 x injuries\n1-12 A\n13+ B", "1d12: 1-12=A / 13+=B"),
        ("d1000\n001-774 A\n775 - 1199 B\n1200 + C", "1d1000: 1-774=A / 775-1199=B / 1200+=C"),
    ],
)  # fmt: skip
def test_meanings(text, meaning):
    assert understood(text) == meaning


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d10\n1-4 A\n6-10 B", r"Gap at 5: .* row 1-4 \(line 2\)"),
        ("1 2 ribs crack\n3-6 B", "Gap at 2:"),
        ("1-2 A\n6-10 B", "Gap at 3, 4, 5:"),
        ("d20\n1-4 A\n5-12 B", "Gap at 13-20:"),
        ("2d6\n3-7 A\n8-12 B", "Gap at 2: .* before row 3-7"),
        ("d6\n1-3: Out for\n4 rounds.\n5-6: B", "Gap at 4:"),
        ("d1000\n1-774 A\n775 - 864 B\n775 - 1044 C", r"Overlap at 775-864: .*\(line 3\).*\(line 4\)"),
        ("1-4\tA\n4-7 B\n8-10\tC", "Overlap at 4:"),
        ("1: A\n2: B\n2 C\n3: D", "Overlap at 2:"),
        ("1 A\n2 B\n2 C\n3 D", "Overlap at 2:"),
        ("1 A\n2-5 B\n5+ C\n6 D", r"(?s)Overlap at 5:.*Overlap at 6:"),
        ("5 or less A\n6-15 B\n16+ C", "No dice are named"),
        ("d4\n1-2 A\n3-4 B\n\nd6\n1-3 C\n4-6 D", "second table starts at line 5"),
        ("d4\n1-2\tA\n3-4\tB\n\nd6 Limb\n1. C\n2. D", "second table starts at line 5"),
        ("d6,ActiveCondition\n02-Jan,A\n05-Mar,B\n6,C", "Line 2 .* made a date"),
        ("d6;ActiveCondition\n01.02.2024;A\n3;B\n4;C", "Line 2 .* made a date"),
        ("1,A\n2,B\n3x4,C", 'Line 3 has "3x4"'),
        ('1,A\n2,"B\n3,C', "Line 2 has a quote"),
        ("Bruise\nGash\nBreak", "No table was found"),
        ("", "No table was found"),
        ("1\0.\0 \0A\0", "not UTF-8"),
        ("".join(f"{n} A\n" for n in range(1, 1002)), "1,000 is the most"),
        ("1 A\n" * 5001, "more than 5,000 lines"),
        ("1 A\n2 " + "B" * 5000, "Line 2 is longer"),
        ('{"name": "Goblin", "type": "npc"}', "not a Foundry RollTable"),
        ('{"results": [', "not a Foundry RollTable"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(TableError, match=message):
        read_table(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1 A\n2 B", "No dice are named, so 1d2"),
        ("d4\n1-4 A\n5+ B", "1d4 cannot roll row 5+ (line 3)"),
        ("2d6 + CON\n2-7 A\n8-12 B", '"+ CON" is not added'),
        ("d2\n1 A\n2 B\n\nHelmets help.", 'Line 5 is not part of any row: "Helmets help."'),
        ("d2\n1: Out for\n2 rounds\n2: B", "Line 3 starts with a number"),
        ("d6\n1 3 A\n4-6 B", '"1 3" was read as 1-3'),
        ("d2,ActiveCondition\n1,A\n2,\n", "no text in row 2"),
    ],
)
def test_whatever_is_assumed_or_passed_over_is_said(text, note):
    assert note in " ".join(read_table(text).notes)


@pytest.mark.parametrize(
    ("heading", "name"),
    [("Mishaps (d2)", "Mishaps"), ("# Fumbles\n| d2 | Mishap |", "Fumbles"), ("Down and Out\n2d6 RESULT", "Down and Out"), ("When hit, roll d2:", "Table")],
)  # fmt: skip
def test_the_title_names_it(heading, name):
    assert read_table(f"{heading}\n1 A\n2-12 B").name == name


def test_given_dice_and_name_overrule_the_text():
    table = read_table("Old\nd4\n5 or less A\n6+ B", name="New", dice="D10")
    assert (table.name, table.dice) == ("New", "1d10")


def export(*results, formula="1d4"):
    return json.dumps({"name": "Crits", "formula": formula, "results": results, "flags": {}}, indent=2)


def test_foundry_exports_old_and_new():
    text = export(
        {"range": [3, 3], "type": "text", "name": "Gash", "description": "<p>Bleed</p><p>[[/r 1d6 # blood]] &amp; fall</p>"},
        {"range": [1, 2], "type": 0, "text": "<b>Stunned</b> for [[1d4]] rounds", "weight": 2},
        {"range": [4, 4], "type": "text", "name": "", "description": "See @UUID[RollTable.abc]{Limbs}"},
    )  # fmt: skip
    assert understood(text) == "1d4: 1-2=Stunned for 1d4 rounds / 3=Gash: Bleed 1d6 & fall / 4=See Limbs"
    assert read_table(text).name == "Crits"


def test_a_foundry_export_is_checked_like_any_table():
    results = {"range": [1, 2], "text": "A"}, {"range": [3, 4], "text": "B"}
    assert read_table(export(*results, formula="")).dice == "1d4"
    assert read_table(export(*results, formula="1d4 + @abilities.con.mod")).dice == "1d4"
    with pytest.raises(TableError, match=r"Gap at 5, 6: .*\(result 2\)"):
        read_table(export(*results, formula="1d6"))
