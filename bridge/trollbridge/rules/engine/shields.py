"""Shields Shall be Splintered: the bearer may let the shield take a blow, before any hit point moves."""

from ..answers import NO, YES
from ..events import Changed
from . import facts, gear, state
from .play import Play, Situation


def damage_let_through(play: Play, situation: Situation, amount: int | None, *, spell: bool) -> int | None:
    """`amount` is None where no damage is rolled, at 0 hit points. A cancelled blow lets 0 through."""
    address, rulings = situation.subject, play.rules.rulings
    token = play[address]
    if not token.shield:
        return amount
    allowed = token.role in rulings.splinter_roles if token.splinters is None else token.splinters
    stops = rulings.splinter_against_spells if spell else "all"
    if not allowed or stops == "none" or (stops == "half" and amount is None) or state.is_down(token):
        return amount
    view = facts.about(play, situation.but(damage=amount or 0))
    if not view.holds(rulings.splinter_if):
        return amount

    attacker = None if play.request.secret else situation.attacker
    hit = f"{play[attacker].name} hits {token.name}" if attacker else f"{token.name} is hit"
    harm = "at 0 hit points" if amount is None else f"for {amount}"
    text = f"{hit} {harm}. Splinter the shield to {'halve' if stops == 'half' else 'stop'} it?"
    fells = amount is None or view.fact("felling")
    if play.ask("splinter", address, text, default=NO, advice=YES if fells else NO) == NO:
        return amount

    if token.shield_plus and rulings.magic_shields == "lose-plus":
        play.tell(Changed(address, "shield's plus", token.shield_plus, token.shield_plus - 1, house=True))
        gear.regear(play, address, token.but(shield_plus=token.shield_plus - 1))
    else:
        gear.remove(play, address, "shield", "splintered")
    if stops == "half" and amount is not None:
        play.remark(address, "shield-halves", amount // 2)
        return amount // 2
    play.remark(address, "shield-stops")
    return 0
