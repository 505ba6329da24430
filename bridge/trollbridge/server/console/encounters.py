"""Encounter odds: a party as it stands against listed or pasted monsters, under one rule set or two."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError

from ... import odds
from ...campaign.click import Id, Message, Name
from ...dice import parse
from ...errors import Refusal, TrollbridgeError, cause_of
from ...rules import RuleSet, Token
from ...rules.actions.stocking import MAX_STAT_BLOCK
from ...rules.engine import state
from ...rules.monsters import bestiary
from ...rules.names import name_in
from ...vtt.adapter import Json
from ..bridge import Bridge
from .campaigns import Campaigns
from .casts import Casts
from .charts import encounter_chart
from .choices import OfRules
from .figures import figure_of
from .workers import Job

_CAMPAIGN, _READY_MADE = "campaign/", "ready-made/"
_UNNAMED = "Monster"


class Foes(Message):
    """Some monsters of one kind."""

    monster: Name = ""  # its id, or with a stat block its name there; blank for all that the text holds
    statblock: Annotated[str, Field(max_length=MAX_STAT_BLOCK)] = ""
    count: Annotated[int, Field(ge=1, le=odds.MAX_FIGHTERS)] | None = None


class OfEncounter(OfRules):
    other: OfRules | None = None  # to compare with
    party: Name = ""  # blank is the campaign that was paired last, or else a ready-made party
    left_out: Annotated[tuple[Id, ...], Field(max_length=1000)] = ()
    foes: Annotated[tuple[Foes, ...], Field(max_length=30)] = ()
    targeting: odds.Targeting = "random"
    fight_on: bool = False


class OfFight(OfEncounter):
    under_other: bool = False


class _Party(NamedTuple):
    label: str
    tokens: Mapping[str, Token]
    rules: RuleSet | None = None  # a campaign's own, in whose terms its tokens are
    chosen: OfRules | None = None


class Encounters:
    def __init__(self, bridge: Bridge, campaigns: Campaigns) -> None:
        self._bridge = bridge
        self._campaigns = campaigns
        self._casts = Casts(bridge.library)

    async def look(self, asked: OfEncounter) -> Json:
        library, parties = self._bridge.library, await self._parties(asked)
        key = asked.party or next(iter(parties))
        party = _found(parties, key)
        if not asked.party and party.chosen:
            asked = asked.but(ruleset=party.chosen.ruleset, addons=party.chosen.addons)
        view = asked.view(library) | {
            "other": asked.other and asked.other.view(library),
            "party": key,
            "all_parties": [
                {"value": id, "label": it.label, "chosen": it.chosen} for id, it in parties.items()
            ],
            "is_campaign": party.rules is not None,
            "left_out": asked.left_out,
            "foes": asked.foes,
            "targeting": asked.targeting,
            "fight_on": asked.fight_on,
        }
        try:
            rules = asked.rules(library)
        except TrollbridgeError:  # the view says why
            return view
        foes = [_counted(rules, each) for entry in asked.foes for each in _each_kind(entry)]
        return view | {
            "members": [
                figure_of(party.rules or rules, token) | {"address": address}
                for address, token in party.tokens.items()
            ],
            "foes": foes,
            "kinds": [_described(rules, each) for each in foes],
            "all_monsters": [
                {"value": id, "label": name_in(rules.monsters, id)} for id in sorted(rules.monsters)
            ],
        }

    async def calculate(self, asked: OfFight) -> Job:
        library, party = self._bridge.library, _found(await self._parties(asked), asked.party)
        chosen = asked.other if asked.under_other and asked.other else asked
        first, rules = asked.rules(library), chosen.rules(library)
        tokens = {
            address: odds.restated(token, party.rules or first, rules).but(side="party")
            for address, token in party.tokens.items()
            if address not in asked.left_out
        }
        if not (tokens and asked.foes):
            raise Refusal("Add some monsters first." if tokens else "Tick at least one of the party.")
        for place, foes in enumerate(asked.foes):
            # A rule set that does not list the monster borrows it from the first.
            source = rules if foes.statblock or foes.monster in rules.monsters else first
            for number, token in enumerate(_tokens(source, foes)):
                tokens[f"foe {place} {number}"] = odds.restated(token, source, rules)
        return partial(_fight, rules, tokens, asked.targeting, asked.fight_on, chosen.problem(library))

    async def _parties(self, asked: OfRules) -> dict[str, _Party]:
        parties = {}
        for campaign in self._campaigns.listed():
            with suppress(TrollbridgeError):  # Campaigns says what is wrong with its rules
                rules, tokens = (
                    self._bridge.setting(campaign.id).ruleset,
                    await self._campaigns.party(campaign),
                )
                if living := {address: each for address, each in tokens.items() if not state.is_dead(each)}:
                    chosen = OfRules(ruleset=campaign.ruleset, addons=campaign.addons)
                    parties[_CAMPAIGN + campaign.id] = _Party(campaign.name, living, rules, chosen)
        casts = self._casts.of(asked.ruleset).values()
        friends = [
            {id: it for id, it in cast.tokens.items() if state.side_of(it) == "party"} for cast in casts
        ]
        return parties | {_READY_MADE: _Party("A ready-made party", max(friends, key=len))}


def _found(parties: Mapping[str, _Party], key: str) -> _Party:
    if key not in parties:
        raise Refusal("That party is no longer there. Choose another.")
    return parties[key]


def _each_kind(foes: Foes) -> Iterator[Foes]:
    from ...statblocks import read_stat_blocks

    if foes.statblock and not foes.monster:
        yield from (foes.but(monster=block.name or _UNNAMED) for block in read_stat_blocks(foes.statblock))
    else:
        yield foes


def _kind(rules: RuleSet, foes: Foes) -> bestiary.Kind:
    if foes.statblock:
        return bestiary.pasted(rules, foes.statblock, foes.monster or _UNNAMED)
    return bestiary.listed(rules, foes.monster)


def _counted(rules: RuleSet, foes: Foes) -> Foes:
    """A stat block that lists each creature's hit points says how many there are."""
    return foes if foes.count else foes.but(count=len(_kind(rules, foes).hp) or 1)


def _described(rules: RuleSet, foes: Foes) -> Json:
    try:
        token = _tokens(rules, foes)[0]
    except Refusal as refusal:  # the rule set has changed since it was added
        return {"name": foes.monster, "summary": "", "notes": [], "problem": str(refusal)}
    return figure_of(rules, token) | {"notes": odds.left_to_gm(token), "problem": ""}


def _tokens(rules: RuleSet, foes: Foes) -> list[Token]:
    """Hit dice are rolled afresh for each fight. Other dice for hit points give their mean."""
    kind = _kind(rules, foes)
    try:
        token = Token.model_validate({"name": kind.name, **kind.fields, "side": "foes"})
    except ValidationError as error:
        raise Refusal(f"{kind.name} cannot be used: {cause_of(error.errors()[0])}.") from error
    dice = parse(kind.hp_dice) if kind.hp_dice else None
    stated = kind.hp or (token.hp if dice is None else max((dice.low + dice.high) // 2, 1),)
    points = [stated[place % len(stated)] for place in range(foes.count or 1)]
    return [token.but(hp=hp, max_hp=hp) for hp in points]


def _fight(
    rules: RuleSet,
    tokens: dict[str, Token],
    targeting: odds.Targeting,
    fight_on: bool,
    problem: str,
    progress: Callable[[Json], None],
) -> Json:
    party = [id for id, token in tokens.items() if token.side == "party"]

    def chart(found: odds.FightOdds, share: float = 1) -> Json:
        return encounter_chart(found, party) | {"share": share, "problem": problem}

    def so_far(share: float, found: odds.FightOdds) -> None:
        progress(chart(found, share))

    return chart(odds.fight(rules, tokens, targeting=targeting, fight_on=fight_on, so_far=so_far))
