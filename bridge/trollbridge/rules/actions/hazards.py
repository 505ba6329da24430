"""Harm that comes with no attack roll: spells, traps, falls and poison."""

from collections.abc import Iterator

from ...errors import Refusal
from ..answers import YES, Choice
from ..engine import conditions, damage, state, targets, triggers
from ..engine import saves as saving
from ..engine.play import Play, Situation
from ..options import Option, choices_of
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import CHOSEN
from ..token import Token
from . import approval, saves, tables
from .action import Action


def _damage(play: Play) -> None:
    options, victims = play.options, targets.hurtable(play)
    is_self_harm = set(victims) <= set(play.request.owned)
    if not (is_self_harm or approval.given(play, f"{options['amount']} damage")):
        return
    total, quality = None, 0
    if any(damage.is_rolled_against(play, target) for target in victims) or options["amount"].is_flat:
        total, quality = damage.roll(play, options["amount"])
        total = max(total, 0)
    magical = options.get("magical", False)
    block: damage.Block = "never" if options.get("unblockable") else "spell" if magical else "blow"
    for target in victims:
        amount = total
        if "save" in options and saving.roll(
            play, Situation(target, magical=magical, damage_type=options.get("type")), CHOSEN
        ):
            amount = 0 if options.get("on_save") == "none" else total and total // 2
        situation = Situation(
            target,
            play.request.actor,
            target,
            magical=magical,
            critical=options.get("critical", False),
            damage_type=options.get("type"),
            damage_dice=damage.dice_in(options["amount"]),
            quality=min(options.get("quality", quality), 1),
        )
        damage.hurt(
            play,
            situation,
            amount,
            block=block,
            no_table=options.get("no_table", False),
            final=options.get("final", False),
        )


def _damage_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("amount", "Damage (a number or dice)", "dice", required=True)
    if rules.damage_types:
        yield Option("type", "Type", "choice", choices_of(rules.damage_types))
    yield Option("magical", "Magical", "flag")
    yield from saves.options(rules, "Each target saves against")
    yield Option(
        "on_save",
        "A save means",
        "choice",
        (Choice("half", "Half damage"), Choice("none", "No damage")),
        "half",
    )
    if rules.rulings.splinter_roles:
        yield Option("unblockable", "No shield can stop it", "flag")
    yield Option("no_table", "No table (hunger, disease)", "flag", gm_only=True, rare=True)
    # These are for a VTT that passes on what its game system has rolled.
    yield Option("final", "Resistances have been counted", "flag", hidden=True)
    yield Option("critical", "It was a critical hit", "flag", hidden=True)
    yield Option(
        "quality", "The dice showed their least (-1) or most (1)", "number", hidden=True, at_least=-1
    )
    yield Option("source", "What caused it", "text", rare=True)
    yield from tables.gm_options(rules)


def _at_zero(play: Play) -> None:
    fallen = [target for target in play.request.targets if _is_at_zero(play[target])]
    if not fallen and "ask" not in play.options:
        raise Refusal("That is for the living at 0 hit points. Use Damage, or Roll a table.")
    for target in fallen:
        token = play[target]
        dealt = play.options.get("damage", 0)
        situation = Situation(target, play.request.actor, target, damage=dealt, overkill=-(token.hp or 0))
        text = f"{token.name} is at 0 hit points. Roll for it?"
        if token.role not in play.rules.rulings.survivors:
            may_be_a_slip = play.options.get("ask") and token.role == "pc"
            conditions.kill(play, target, confirm="The sheet is at 0 hit points." if may_be_a_slip else None)
        elif not play.options.get("ask") or play.ask("at-zero", target, text, gm_only=True) == YES:
            play.change(target, hp=max(token.hp or 0, play.rules.rulings.lowest_hp))
            triggers.fire(
                play, situation, *_moments_at_zero(situation, again=play.options.get("again", False))
            )


def _moments_at_zero(situation: Situation, *, again: bool) -> list[str]:
    if again:
        return ["hit-at-zero"]
    # Many sheets stop at 0, so only a GM who gives the damage vouches that it was exact.
    return ["zero", "exactly-zero"] if situation.damage and not situation.overkill else ["zero"]


def _is_at_zero(token: Token) -> bool:
    return token.hp is not None and token.hp <= 0 and not state.is_dead(token)


def _at_zero_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("again", "It was at 0 already", "flag", rare=True)
    yield Option("damage", "Damage, if the table counts it", "number", at_least=0, rare=True)
    # A VTT that saw the damage sends this either way, and is then never refused.
    yield Option("ask", "Ask the GM first", "flag", hidden=True)
    yield from tables.gm_options(rules)


DAMAGE = Action(
    "damage",
    "Damage",
    "A spell, trap or fall: one roll for all the targets, and each one's own save, shield and table.",
    _damage,
    "Fight",
    several=True,
    actor="optional",
    options_for=_damage_options,
    common=True,
)
AT_ZERO = Action(
    "at-zero",
    "Roll for 0 hit points",
    "For a token that was brought to 0, or hit there, outside Trollbridge.",
    _at_zero,
    "Wounds",
    actor="optional",
    options_for=_at_zero_options,
    gm_only=True,
)
