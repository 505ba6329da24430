"""What a player may do. The rules themselves refuse a player the GM's actions and options."""

from collections.abc import Collection, Mapping
from typing import Final

from ..errors import Refusal
from ..rules import Action
from .click import CANCEL, FOLLOW, UNDO, Click
from .entry import OpenQuestion, Presence

EVERYONE: Final = "*"  # among a token's owners


def check_click(click: Click) -> None:
    """All that can be told before any token is read."""
    if click.gm:
        return
    if click.action in (UNDO, CANCEL):
        raise Refusal(f"Only the GM can {click.action}. Ask the GM.")
    if click.dice.strip():
        raise Refusal("Only the GM can type in dice. Leave that box empty, or ask the GM.")
    if click.automatic or click.once or click.until is not None or click.action == FOLLOW:
        raise Refusal("Only the GM's tracker and tokens can send that.")


def check_ownership(click: Click, action: Action, present: Mapping[str, Presence]) -> None:
    """A player acts with a token of their own, or else only on tokens of their own."""
    if not (click.gm or click.tokens) and action.targets == "everyone" and action.undoable:
        raise Refusal(f"Only the GM can use {action.label} on everyone. Select a token that you own.")
    acts = click.acting and (action.actor != "none" or action.targets == "none" or not click.targets)
    for address in click.acting if acts else click.targets:
        if address in present and not may_use(click, present[address].owners):
            raise Refusal(f"{present[address].name} is not yours. Select a token that you own.")


def check_answer(click: Click, question: OpenQuestion) -> None:
    if not may_use(click, question.owners):
        who = "the token's owner or the GM" if question.owners else "the GM"
        raise Refusal(f"That question is for {who} to answer.")


def may_use(click: Click, owners: Collection[str]) -> bool:
    return click.gm or owns(click.user, owners)


def owns(user: str, owners: Collection[str]) -> bool:
    return user in owners or EVERYONE in owners
