"""Reason: a second pool, worn down by wounds and horrors."""

from collections.abc import Iterator

from ...dice import parse
from ..engine import counters, damage, facts, in_force
from ..engine.play import Play, Situation
from ..events import Bonus, Changed
from ..options import Option
from ..schema.ruleset import RuleSet
from .action import Action


def has_pool(play: Play, address: str) -> bool:
    """A player character who has none yet rolls it now."""
    token = play[address]
    if token.reason is not None and token.max_reason is None:
        play.change(address, max_reason=token.reason)
    elif token.reason is None and token.max_reason is not None:
        play.change(address, reason=token.max_reason)
    elif token.reason is None and token.role == "pc":
        _roll_pool(play, address)
    return play[address].reason is not None


def _roll_pool(play: Play, address: str) -> None:
    settings, token = play.rules.reason, play[address]
    if settings is None:
        return
    level = max(in_force.level_of(token), 1)
    die = parse(settings.dice_by_class.get(token.class_ or "", settings.die))
    wisdom = in_force.ability_modifier(play.rules, token, "wis")
    rolled = play.roll("reason", facts.repeated(die, level), [Bonus(wisdom.name, wisdom.value * level)])
    pool = max(play.show(rolled, "Reason", address, house=True), level)
    play.change(address, reason=pool, max_reason=pool)
    play.tell(Changed(address, "maximum Reason", token.max_reason, pool, house=True))


def recover(play: Play, address: str, place: str) -> None:
    if play.rules.reason is not None and play[address].reason is not None and has_pool(play, address):
        situation = Situation(address, house=True)
        counters.gain(
            play,
            situation,
            "reason",
            facts.amount(play, situation, play.rules.reason.rest[place], "Reason regained"),
        )


def _with_pools(play: Play) -> Iterator[str]:
    for target in damage.living_targets(play):
        if has_pool(play, target):
            yield target
        else:
            play.remark(target, "no-reason-pool")


def _horror(play: Play) -> None:
    assert play.rules.reason is not None
    usual = parse(play.rules.reason.horror)
    dice = play.options.get("amount", usual)
    for target in _with_pools(play):
        lost = play.show(play.roll("amount", dice), "Reason lost", target, house=dice == usual)
        if play[target].reason == 0:
            play.remark(target, "no-reason-left")
        counters.lose(play, Situation(target), "reason", max(lost, 0))


def _horror_options(rules: RuleSet) -> Iterator[Option]:
    yield Option(
        "amount", "Reason lost (a number or dice)", "dice", preset=rules.reason.horror if rules.reason else ""
    )
    yield Option("row", "Affliction row to use instead of rolling", "number", gm_only=True, rare=True)


def _restore(play: Play) -> None:
    for target in _with_pools(play):
        regained = play.show(play.roll("amount", play.options["amount"]), "Reason regained", target)
        counters.gain(play, Situation(target), "reason", max(regained, 0))


def _roll_pools(play: Play) -> None:
    for target in damage.living_targets(play):
        _roll_pool(play, target)


HORROR = Action(
    "horror",
    "Horror",
    "Takes Reason from each witness. At 0 they gain an affliction.",
    _horror,
    "Wounds",
    options_for=_horror_options,
    gm_only=True,
)
RESTORE_REASON = Action(
    "restore-reason",
    "Restore Reason",
    "Gives Reason back, for a meal, music, worship or a night on the town.",
    _restore,
    "Wounds",
    options_for=lambda _: [Option("amount", "Reason regained (a number or dice)", "dice", required=True)],
    gm_only=True,
)
ROLL_REASON = Action(
    "roll-reason",
    "Roll Reason",
    "Rolls each target's pool of Reason afresh, by class and level.",
    _roll_pools,
    "Campaign",
    gm_only=True,
)
