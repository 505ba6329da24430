"""Which way the AC on a campaign's tokens runs, when a new rule set runs it the other way."""

from ..campaign.save import Scale
from ..rules import RuleSet
from ..vtt.adapter import Setting
from ..vtt.protocol import Choice, OptionForm

_WAYS = (
    Choice(value="descending", label="Descending: lower is better, and plate is about 3"),
    Choice(value="ascending", label="Ascending: higher is better, and plate is about 17"),
)


def of(ruleset: RuleSet) -> Scale:
    return "descending" if ruleset.ac.descending else "ascending"


def has_parted(scale: Scale, before: Setting, now: Setting) -> bool:
    """Whether an edit to the rules has left them running the other way from the tokens."""
    return scale == of(before.ruleset) != of(now.ruleset)


def question(ruleset: RuleSet, scale: Scale) -> OptionForm:
    label = f"These rules use {of(ruleset)} AC. The AC on your tokens is"
    return OptionForm(id="ac", label=label, kind="choice", choices=_WAYS, preset=scale, required=True)


def notice(ruleset: RuleSet, scale: Scale) -> tuple[str, ...]:
    return (
        f"{ruleset.name} uses {of(ruleset)} AC",
        f"The AC on this campaign's tokens is still read as {scale}, and converted.",
        f'If it is now {of(ruleset)}, choose the rules again and say so. A script adds "ac" to its "choose".',
    )
