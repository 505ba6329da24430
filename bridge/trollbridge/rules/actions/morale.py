"""Morale checks, and the moments at which the GM is reminded of them."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from ...dice import parse
from ...errors import Refusal
from ..answers import Choice
from ..engine import bands, conditions, facts, numbers, rolls, state
from ..engine.play import Play, Situation
from ..events import Bonus, Checked, Offered, Remark, Rolled
from ..options import Option
from ..schema.amounts import at_step
from ..schema.effects import Inflict
from ..schema.ruleset import RuleSet
from ..token import Token
from .action import Action

_OCCASIONS = (
    Choice("fight", "In a fight"),
    Choice("mad-order", "Given a mad order"),
    Choice("adventure", "After an adventure"),
)


def prompt(play: Play) -> None:
    """Offers a check to each side that this result has brought to its first loss, or to half strength."""
    before = play.request.tokens
    if not play.request.company:
        return
    fallen = [
        address
        for address, token in play.changed.items()
        if state.is_down(token) and not state.is_down(before[address])
    ]
    if not fallen:
        return
    company = dict.fromkeys((*bands.company(play), *fallen))
    for side in dict.fromkeys(state.side_of(play[address]) for address in fallen):
        members = [address for address in company if state.side_of(play[address]) == side]
        standing = [address for address in members if not state.is_down(play[address])]
        wavering = tuple(address for address in standing if play[address].role != "pc")
        lost_before = sum(state.is_down(before[address]) for address in members)
        if wavering and (cause := cause_for_check(len(members), lost_before, len(members) - len(standing))):
            play.remark(None, cause, side)
            play.tell(Offered(f"Check morale: {side}", "morale", wavering, gm_only=True))


def cause_for_check(members: int, lost_before: int, lost: int) -> Remark | None:
    """Of a side that has just taken losses."""
    if 2 * lost_before < members <= 2 * lost:
        return "half-strength"
    return None if lost_before else "first-loss"


def _morale(play: Play) -> None:
    checking = [
        target
        for target in play.request.targets
        if play[target].role != "pc" and not state.is_down(play[target])
    ]
    if not checking:
        raise Refusal(
            "None of those can check morale: player characters and the fallen never do. Pick others."
        )
    occasion = play.options.get("occasion", "fight")
    roll = partial(play.roll, "morale", parse(play.rules.morale.dice))
    band_roll = cache(roll)  # a band stands or runs on one roll; each henchman has his own
    broken = [
        address
        for address in checking
        if not _holds(play, address, occasion, roll if play[address].role == "henchman" else band_roll)
    ]
    for address in broken:
        if occasion == "fight":
            conditions.inflict(play, Situation(address), Inflict(inflict="routed"))
        else:
            play.remark(address, "leaves-service" if occasion == "adventure" else "refuses-order")


def _holds(play: Play, address: str, occasion: str, roll: Callable[[], Rolled]) -> bool:
    settings, token, master = play.rules.morale, play[address], _master(play, address)
    if master and occasion == "fight" and settings.loyal_while_master_stands and _stands_firm(master):
        play.remark(address, "master-stands", master.name)
        return True
    score, house = _score(play.rules, token, master)
    dice = parse(settings.dice)
    if not dice.low < score < dice.high:
        play.remark(address, "morale-fixed", score)
        return score >= dice.high
    changes = [
        *rolls.bonuses(play, facts.of(play, address), "morale"),
        Bonus("modifier", play.options.get("modifier", 0)),
    ]
    score += sum(change.value for change in changes)
    what = "morale" if occasion == "fight" else "loyalty"
    what += f" by {master.name}'s CHA" if master else ""
    what += "".join(f", {change.value:+} {change.name}" for change in changes if change.value)
    rolled = roll()
    play.tell(Checked(address, what, rolled, score, True, rolled.total <= score, house))
    return rolled.total <= score


def _master(play: Play, address: str) -> Token | None:
    """The master that a henchman names, or else the selected token."""
    token, request = play[address], play.request
    if token.role != "henchman":
        return None
    if token.master:
        for other in play.read([*request.tokens, *request.company]):
            if state.serves(token, play[other]):
                return play[other]
    return play[request.actor] if request.actor and play[request.actor].role in ("pc", "boss") else None


def _stands_firm(master: Token) -> bool:
    healthy = 2 * (master.hp or 0) > (master.max_hp or master.hp or 0)
    return healthy and not state.is_down(master) and not state.has(master, "dying")


def _score(rules: RuleSet, token: Token, master: Token | None) -> tuple[int, bool]:
    """The score, and whether it is a house default."""
    if master is not None:
        return at_step(
            rules.morale.by_masters_charisma, numbers.score(facts.Facts(rules, master), "cha")
        ), False
    token.require("morale")
    return (rules.morale.default, True) if token.morale is None else (token.morale, False)


def _morale_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("occasion", "When", "choice", _OCCASIONS, "fight")
    yield Option("modifier", "Modifier to the score", "number")


MORALE = Action(
    "morale",
    "Morale",
    "Checks morale or a henchman's loyalty, in secret.",
    _morale,
    "GM",
    actor="optional",
    whom="follower",
    options_for=_morale_options,
    gm_only=True,
    secret=True,
)
