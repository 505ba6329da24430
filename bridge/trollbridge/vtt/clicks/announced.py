"""What a question has announced stands, whatever is done to the tokens before it is answered.

The rule runs again on the tokens as they were when it asked, and its changes are laid over them as they are.
"""

from collections.abc import Mapping

from ...campaign.entry import Entry, TokenChange
from ...campaign.undo import lay_over
from ...rules import Question, Request, Result, Token
from ...rules.answers import YES
from .context import ClickContext
from .roster import Roster

_VITAL = ("hp", "max_hp")  # a blow lands on the hit points that are left, and they cannot make it miss


def remember(entry: Entry, request: Request, question: Question) -> Entry:
    """Keeps the tokens that the question holds, so only a hand can change them.

    Leave that is asked of the GM before any roll has announced nothing.
    """
    if question.gm_only and not (entry.dice or entry.click.dice or entry.announced):
        return entry
    held = entry.tokens
    return entry.but(
        announced={address: token for address, token in request.tokens.items() if address in held}
    )


def tokens_for(entry: Entry, roster: Roster) -> Mapping[str, Token]:
    """Those to run the rule on."""
    if not entry.announced:
        return roster.tokens
    tokens = roster.tokens | entry.announced
    for address, then in entry.announced.items():
        now = roster.tokens.get(address)
        if now and now.hp is not None and address not in entry.click.acting:
            tokens[address] = then.but(**{field: getattr(now, field) for field in _VITAL})
    return tokens


def awaits_mending(context: ClickContext, entry: Entry, roster: Roster, result: Result) -> bool:
    """A victim whose sheet has been spoilt since is not let off. The GM is asked to put it right."""
    spoilt = [each for each in result.after if each in roster.unreadable and each not in entry.click.acting]
    if spoilt:
        text = f"{roster.unreadable[spoilt[0]]} The blow lands once it can be read."
        choices = {YES: "Try again"}
        context.ask(entry.asking("asking", key="mend", topic="mend", text=text, choices=choices, default=YES))
    return bool(spoilt)


def outcome(result: Result, roster: Roster) -> dict[str, Token]:
    """The tokens that the result changes, as they must become. Those that have gone since are left out."""
    return {
        address: after
        if result.before[address] == roster.tokens[address]
        else lay_over(
            roster.setting.ruleset,
            TokenChange(before=result.before[address], after=after),
            roster.tokens[address],
        )
        for address, after in result.after.items()
        if address in roster.tokens
    }
