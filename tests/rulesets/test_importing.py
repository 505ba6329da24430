"""Tables as people type them. Each case gives the dice and every row: "numbers=text", cut by " / "."""

# ruff: noqa: E501 - a case reads best on one line

import json

import pytest

from trollbridge.dice import parse
from trollbridge.rulesets import Library
from trollbridge.rulesets.importing import TableError, read_table, save_table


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
        "d6 | Wound\n---|---\n1-2 | Ear\n3-5 | _Lip_\n6 | [Rib](rib.html)",
        "+-----+-----+\n| 1-2 | Ear |\n+-----+-----+\n| 3-5 | Lip |\n+-----+-----+\n| 6   | Rib |\n+-----+-----+",
        "Low,High,Wound\n1,2,Ear\n3,5,Lip\n6,6,Rib",
        "Wound,High,Low\nEar,2,1\nLip,5,3\nRib,6,6",
        "1;2;Ear\n3;5;Lip\n6;;Rib",
        "From\tTo\tWound\n1.0\t2.0\tEar\n3.0\t5.0\tLip\n6.0\t\tRib",
        'sep=,\n"Roll","Wound"\n"1,2","Ear"\n"3,4,5","Lip"\n"6","Rib"',
        "Roll,Wound\n1,2,Ear\n3-5,Lip\n6,Rib",
        "Wound,d6\nEar,1-2\nLip,3-5\nRib,6",
        ",,,\n,Wounds,,\n,,,\n,D6,WOUND,\n,1-2,Ear,\n,,,\n,3-5,Lip,\n,6,Rib,\n,,,\n,Made in 2012,,",
        '\'1-2,Ear\n="3-5",Lip\n6,Rib',
        "d6\tWound\n1-2\tEar\nd6\tWound\n3-5\tLip\n6\tRib",
        "d6|Wound|d6|Wound\n1-2|Ear|6|Rib\n3-5|Lip||",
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
        "5 March 2017\n1-2 Ear\n3-5 Lip\n6 Rib\n\n2 April 2017 at 10:15\nNice!",
        "d6\n1-2 Ear\nLesser wounds, which heal in a week or so\n3-5 Lip\n6 Rib",
        "d6\n1-2\nEar\n3-5 Lip\n400\n6 Rib\n300",
        "3 Combat\nRoll d6\n1-2 Ear\n3-5 Lip\n6 Rib",
        "1-2 Ear\n3, 4 or 5) Lip\n6 Rib",
        "1-2 Ear\n3 to 5: Lip\n6 Rib",
        "1-2 Ear\n112\n3-5 Lip\n6 Rib\n113",
        "d6\n1-2 Ear\n3-5 Lip\n6 Rib\n7",
        "d6\n1-2 Ear\n3-5 Lip\n6\nRib",
        "d6\n1-2 Ear\nLESSER WOUNDS\n3-5 Lip\n6 Rib",
        "d6\nHead:\n1-2 Ear\n3-5 Lip\n\nBody:\n6 Rib",
        "d6\tWound\n1-2\tEar\nMinor injuries\n3-5\tLip\n6\tRib",
        "|1-2|3-5|6|\n|-|-|-|\n|Ear|Lip|Rib|",
        "d6\t1-2\t3-5\t6\nWound\tEar\tLip\tRib",
        "|d6|Wound|||\n|1-2|Ear|3-5|Lip|\n|6|Rib|||",
        "Result,Weight\nEar,2\nLip,3\nRib,1",
        "Weight,Result\n2.00E+00,Ear\n3E+00,Lip\n1E+00,Rib",
        "Weight Result\n2 Ear\n3 Lip\n1 Rib",
        "<table><tr><td>1-2<sup>1</sup><td><p>Ear</p><tr><td colspan=2>Light</td><tr><td>3&ndash;5<td>Lip<tr><td>6<td><b>R</b>ib</table>",
        "<html><head><title>9 lives</title><style>p {}</style></head><body><p>1-2 Ear<br>3-5 Lip</p><p>6 Rib</p>",
        "name: Wounds\nresults:\n- {range: [1, 2], text: Ear}\n- {range: [3, 5], text: Lip}\n- {range: [6, 6], text: Rib}",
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
        ("d2,Wound,Lasts\n1,Ear,2 days\n2,Lip,", "1d2: 1=Wound: Ear. Lasts: 2 days / 2=Wound: Lip"),
        ("d3,Damage,Wound\n1,4,Ear\n2,6,Lip\n3,8,Rib", "1d3: 1=Damage: 4. Wound: Ear / 2=Damage: 6. Wound: Lip / 3=Damage: 8. Wound: Rib"),
        ("Low,High,Wound\n,2,A\n3,11,B\n12,,C", "2d6: 2 or less=A / 3-11=B / 12+=C"),
        ("1,Ear\n,and more\n2,Lip", "1d2: 1=Ear and more / 2=Lip"),
        ("d66\n11-16 A\n21-26 B\n31-66 C", "1d6*10+1d6: 11-16=A / 21-26=B / 31-66=C"),
        ("3 or less: A\n4-17: B\n18: C", "3d6: 3 or less=A / 4-17=B / 18=C"),
        ("2-4 A\n5-8 B", "2d4: 2-4=A / 5-8=B"),
        ("Roll 2d6+1\n3-7 A\n8-13 B", "2d6+1: 3-7=A / 8-13=B"),
        ("1d6 - 2 wounds\n1-3 A\n4-6 B", "1d6: 1-3=A / 4-6=B"),
        ("d12 + overkill + 2 x injuries\n1-12 A\n13+ B", "1d12: 1-12=A / 13+=B"),
        ("d1000\n001-774 A\n775 - 1199 B\n1200 + C", "1d1000: 1-774=A / 775-1199=B / 1200+=C"),
        ("d2/d4 Omens\n1-2 A\n3-4 B", "1d4: 1-2=A / 3-4=B"),
        ("d2\n1 Ear.\n2 Lip\nThen the goose attacks.", "1d2: 1=Ear. / 2=Lip"),
        ("|d2|Wound|\n|Grave||\n|1|Ear|\n||Minor|\n|2|Lip|", "1d2: 1=Ear / 2=Lip"),
        ("d2\n1 See Table 3 Below\n2 Turn To 4 Now", "1d2: 1=See Table 3 Below / 2=Turn To 4 Now"),
        ("Roll d4 and add the depth\n2-4 A\n5-9 B", "1d4: 2-4=A / 5-9=B"),
        ("Omens (d3)\n* A\n* B\n* C\n\nNotes\n* D", "1d3: 1=A / 2=B / 3=C"),
        ("d3 Omens\nCrows\n2 noons\nBlue milk", "1d3: 1=Crows / 2=2 noons / 3=Blue milk"),
        ("Roll a d3 at dawn.\n\nCrows\nFog\nMilk\n\nPosted by me", "1d3: 1=Crows / 2=Fog / 3=Milk"),
        ("d3\n\nCrows\n\nFog\n\nMilk", "1d3: 1=Crows / 2=Fog / 3=Milk"),
        ("d2\n* Crows, which\n  talk\n* Fog\n\nEnjoy.", "1d2: 1=Crows, which talk / 2=Fog"),
        ("d3\n1. Crows\n1. Fog\n1. Milk", "1d3: 1=Crows / 2=Fog / 3=Milk"),
        ("<h2>2d2</h2><ol start=2><li>Ear<ol><li>Left<li>Right</ol><li>Lip<li>Rib</ol>", "2d2: 2=Ear 1. Left 2. Right / 3=Lip / 4=Rib"),
        ("<table><tr><th>d2<th>Place<th>Wound<tr><td>1<td rowspan=2>Head<td>Ear<tr><td>2<td>A | B</table>", "1d2: 1=Place: Head. Wound: Ear / 2=Place: Head. Wound: A | B"),
        ("1 Ear 4 Arm\n2 Lip 5 Leg\n3 Rib 6 Toe", "1d6: 1=Ear / 2=Lip / 3=Rib / 4=Arm / 5=Leg / 6=Toe"),
        ("1 Level 1 Thief\n2 Level 2 Cleric\n3 Level 3 Elf", "1d3: 1=Level 1 Thief / 2=Level 2 Cleric / 3=Level 3 Elf"),
        ("1 Lose 4 hp\n2 Gain 5 hp\n3 Drop 6 coins", "1d3: 1=Lose 4 hp / 2=Gain 5 hp / 3=Drop 6 coins"),
        ("d2,Result,Damage\n1,Ear,3\n2,Lip,4", "1d2: 1=Ear. Damage: 3 / 2=Lip. Damage: 4"),
        ("d2,Item,Weight\n1,Axe,5\n2,Pot,2", "1d2: 1=Item: Axe. Weight: 5 / 2=Item: Pot. Weight: 2"),
        ("Chance,Weather\n70%,Dry\n30%,Wet", "1d100: 1-70=Dry / 71-100=Wet"),
        ("Roll 1d6 minus Luck (or Level)\n-2-0 A\n1-4 B", "1d6: -2 to 0=A / 1-4=B"),
        ("5 Omens\n\n1. A\n2. B\n3. C\n4. D\n5. E", "1d5: 1=A / 2=B / 3=C / 4=D / 5=E"),
        ("d2\n1 A helm once worn by the Mad\nKing\n2 A sword that was made for Old\nNick", "1d2: 1=A helm once worn by the Mad King / 2=A sword that was made for Old Nick"),
        ("d3\n1 Slain\nNo save\n2 Maimed\nLose an arm\n3 Dazed\nMiss a turn", "1d3: 1=Slain No save / 2=Maimed Lose an arm / 3=Dazed Miss a turn"),
        ("d2\n1 A goose that lays eggs of lead and\nbites\n2 Turnips\nThe sack is worth 1 cp.", "1d2: 1=A goose that lays eggs of lead and bites / 2=Turnips"),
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
        ("d6,Wound\n02-Jan,A\n05-Mar,B\n6,C", "Line 2 .* made a date"),
        ("d6;Wound\n01.02.2024;A\n3;B\n4;C", "Line 2 .* made a date"),
        ("1,A\n2,B\n3x4,C", 'Line 3 has "3x4"'),
        ('1,A\n2,"B\n3,C', "Line 2 has a quote"),
        ("Bruise\nGash\nBreak", "No table was found"),
        ("1-5 A\n6-19 B", "1d20 would have no row for 20"),
        ("2-5 A\n6-20 B", "1d20 would have no row for 1"),
        ("d20 | Effect (1d10 hours)\n1-5 | A\n6-10 | B", "Gap at 11-20"),
        ("2d6 + CON\n3-7 A\n8-12 B", "Gap at 2:"),
        ("d4 Omens\n- Crows\n- Fog\n- Milk", "no numbers, and there are 3 of them for 1d4"),
        ("Chance,Weather\n70%,Dry\n20%,Wet", "add up to 90"),
        ("Weight,Result\nN/A,A\n1,B\n2,C", '"N/A . A" has no weight'),
        ("Weight,Result\n1,A\n,B\n2,C", "line under line 2 has no weight"),
        ("d2,Wound\n1,\n2,", "numbers but no text"),
        ("Weight,Result\n0,A\n2,B", "line 2 has a weight of 0"),
        ("d4 Moor d6 Fen\n1-2 Hare 1-5 Eel\n3-4 Wolf 6 Leech", "side by side: line 2"),
        ("1 Hare 1 Eel\n2 Wolf 2 Newt\n3 Crow 3 Leech", "side by side"),
        ("d4,Moor,d6,Fen\n1-2,Hare,1-5,Eel\n3-4,Wolf,6,Leech", "side by side"),
        ("Minor|Major|Item\n1-3|1|Oil\n4|2-4|Wand", "side by side"),
        ("Minor Major Item\n1-3 1 Oil\n4 2-4 Wand", "side by side"),
        ("1 Ear 3 Arm, which\nhurts\n2 Lip 4 Leg", "side by side"),
        ("d3,1,2,3\n1,a,b,c\n2,d,e,f\n3,g,h,i", "Line 1 .* grid"),
        ("results:\n  - range: [1, 2\n", "not a Foundry RollTable"),
        ("<div>" * 20_001, "more than 20,000 tags"),
        ("<table>" + "<tr><td colspan=40 rowspan=99>x<td>y" * 99, "more than 50 columns"),
        ("<div>" * 200, "nested more than"),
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
        ("d2\nCrows\nFog", "counted from 1"),
        ("Weight,Result\n3,A\n1,B", "read as weights"),
        ("d3\n1 A\nMinor wounds\n2 B\n3 C", 'Line 3 is not part of any row: "Minor wounds"'),
        ("d3\n1 A.\nAll of these heal.\n2 B.\n3 C.", "Line 3 was read as more of line 2"),
        ("d2,Wound\n1,A\n2,\n", "no text in row 2"),
    ],
)
def test_whatever_is_assumed_or_passed_over_is_said(text, note):
    assert note in " ".join(read_table(text).notes)


@pytest.mark.parametrize(
    ("heading", "name"),
    [("Mishaps (d2)", "Mishaps"), ("# Fumbles\n| d2 | Mishap |", "Fumbles"), ("Down and Out\n2d6 RESULT", "Down and Out"), ("When hit, roll d2:", "Table"), ("d2 Injuries", "Injuries"), ("14 March 2017\nd2 Scars", "Scars"), ("Tuesday, March 14, 2017\n12 comments\nd2 Scars", "Scars"), ("d2 Result", "Table")],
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


@pytest.mark.parametrize(
    ("written", "shown"),
    [("&amp;Reference[condition=prone apply=false]", "prone"), ("&Reference[Blinded]{blind}", "blind"), ("[[/save con 15]]", "DC 15 con save"),
     ("[[/save ability=con dc=15 format=long]]", "DC 15 con save"), ("[[/damage 2d6 type=fire]]", "2d6 fire"), ("[[/r 2d6[fire]]]", "2d6 fire"),
     ("@Damage[2d6[fire]]", "2d6 fire"), ("@Check[reflex|dc:20]", "DC 20 reflex check")],
)  # fmt: skip
def test_foundry_s_links_and_rolls_become_words(written, shown):
    assert read_table(export({"range": [1, 4], "text": written})).rows[0].text == shown


def test_d66_is_digits_unless_the_rows_go_from_1_to_66():
    for text in ("d66\n1-30 A\n31-66 B", export({"range": [1, 66], "text": "A"}, formula="1d66")):
        dice = parse(read_table(text).dice)
        assert (dice.low, dice.high) == (1, 66)


def test_rows_that_count_on_a_modifier_make_a_file_that_loads(folder):
    library = Library(folder.path)
    save_table(read_table("Roll d6 + Size\n2-4 A\n5-10 B"), library)
    assert [report.errors for report in library.report()] == [()]


def test_a_foundry_export_is_checked_like_any_table():
    results = {"range": [1, 2], "text": "A"}, {"range": [3, 4], "text": "B"}
    assert read_table(export(*results, formula="")).dice == "1d4"
    assert read_table(export({"range": [1, 999], "text": "A"}, formula="1d6x6")).dice == "1d6!"
    assert read_table(export(*results, formula="1d4 + @abilities.con.mod")).dice == "1d4"
    with pytest.raises(TableError, match=r"Gap at 5, 6: .*\(result 2\)"):
        read_table(export(*results, formula="1d6"))
