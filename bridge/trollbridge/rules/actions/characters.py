"""Characters outside a fight: rolling them up, looking them over, and their hunches."""

from ...dice import Expression, parse
from ...errors import Refusal
from ..answers import Choice
from ..engine import conditions, facts, in_force
from ..engine.play import Play, Situation
from ..events import Bonus, Changed, Checked, Reported, Said
from ..options import Option
from ..schema.vocabulary import ABILITIES
from ..token import ATTRIBUTES, Token
from . import experience
from .action import Action


def _has_hit_points(token: Token) -> bool:
    return token.hp is not None or token.hd is not None


def can_be_hurt(token: Token) -> bool:
    return _has_hit_points(token) and not in_force.is_dead(token)


def require_hit_points(token: Token) -> None:
    if not _has_hit_points(token):
        raise Refusal(f"{token.name} has no hit points: give it some on its sheet, or use Set up token.")


def ensure_hit_points(play: Play, address: str) -> None:
    """A stock monster rolls its hit dice when it is first hurt."""
    token = play[address]
    if token.hp is None and token.hd and token.hd.endswith("hp"):
        hp = int(token.hd.removesuffix("hp"))
        play.change(address, hp=hp, max_hp=hp)
    elif token.hp is None:
        count, plus = in_force.hit_dice(token)
        die = parse(play.rules.house.monster_hit_die)
        dice: Expression = (
            facts.repeated(die, int(count)) if count >= 1 else parse(f"1d{max(int(die.high * count), 1)}")
        )
        rolled = play.roll("hit-points", dice, [Bonus("hit dice", plus)])
        hp = max(play.show(rolled, "Hit points", address), 1)
        play.change(address, hp=hp, max_hp=hp)
    elif token.max_hp is None and token.hp > 0:
        play.change(address, max_hp=token.hp)
        if token.role != "minion":  # one of those is unhurt when first met, and comes by the dozen
            play.remark(address, "maximum-assumed", token.hp)


def _status(play: Play) -> None:
    for target in play.request.targets:
        play.tell(Reported(target))
        for feature in play.rules.features.values():
            # One that fires by itself is had from its level on, whatever else it waits for.
            tests = tuple(test for test in feature.if_ if not feature.on or test.startswith("level "))
            if (
                feature.domain
                and feature.text
                and facts.applies(play, Situation(target), feature.but(if_=tests))
            ):
                play.tell(Said(target, f"{feature.name}: {feature.text}"))
        for wound in play[target].conditions:
            conditions.offer_treatments(play, target, wound)


def _new_character(play: Play) -> None:
    for target in play.request.targets:
        for ability in ABILITIES:
            score = play.show(play.roll("ability", parse("3d6")), ability.upper(), target)
            play.change(target, **{ATTRIBUTES[ability]: score})
        token = play[target]
        if own_class := in_force.class_of(play.rules, token):
            level = token.level or 1
            hp = sum(
                experience.hit_points_for_level(play, target, own_class, each + 1) for each in range(level)
            )
            play.change(target, level=level, hp=hp, max_hp=hp)
            play.tell(Changed(target, "maximum hit points", token.max_hp, hp))


def _clue(play: Play) -> None:
    ability, dice = play.options.get("ability", "wis"), parse(play.rules.house.clue_die)
    for target in play.request.targets:
        token = play[target]
        needed = in_force.score(play.rules, token, ability) + in_force.change_to(token, "checks")
        needed += play.options.get("modifier", 0)
        rolled = play.roll("clue", dice)
        play.tell(
            Checked(
                target, f"clue roll ({ability.upper()})", rolled, needed, True, rolled.total <= needed, True
            )
        )
        if rolled.total <= needed:
            play.remark(target, "clue")


STATUS = Action(
    "status",
    "Status",
    "Shows wounds, penalties in force and time left.",
    _status,
    "Wounds",
    targets="everyone",
    common=True,
    undoable=False,
)
NEW_CHARACTER = Action(
    "new-character",
    "Roll up",
    "Rolls 3d6 in order for a character or hireling, and hit points if it has a class.",
    _new_character,
    "Campaign",
    gm_only=True,
)
CLUE = Action(
    "clue",
    "Clue roll",
    "Rolls in secret for a search, a parley or a lie. A good roll earns a clue.",
    _clue,
    "GM",
    options_for=lambda _: [
        Option(
            "ability", "Against", "choice", tuple(Choice(each, each.upper()) for each in ABILITIES), "wis"
        ),
        Option("modifier", "Modifier to the score", "number"),
    ],
    gm_only=True,
    secret=True,
)
