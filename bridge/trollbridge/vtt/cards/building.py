"""Chat cards. This is the one place where text becomes HTML."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import escape

from ...campaign.click import ANSWER, CANCEL, UNDO, Click
from ...campaign.entry import Entry
from ...campaign.permissions import EVERYONE, may_use
from ...rules import Action, Result, RuleSet
from ..protocol import Apply, Button, Card, CardRoll
from .account import account_of

HOUSE = "(house default)"

# Brackets are code in some VTTs' chat: inline rolls, links and macros.
_BRACKETS = {bracket: f"&#{ord(bracket)};" for bracket in "[]{}"}


class Text(NamedTuple):
    text: str
    house: bool = False
    stress: str = ""  # the words to put in bold

    @property
    def plain(self) -> str:
        return f"{self.text} {HOUSE}" if self.house else self.text


def result_card(click: Click, action: Action, ruleset: RuleSet, result: Result, notes: Sequence[str]) -> Card:
    """The `notes` are for the GM."""
    account = account_of(ruleset, result)
    shown = {id(line.roll.roll) for line in account.lines if line.roll and line.public is not None}
    rolls = tuple(
        CardRoll(
            purpose=rolled.purpose,
            formula=str(rolled.roll.expression),
            faces=tuple(rolled.roll.faces),
            total=rolled.roll.total,
            public=id(rolled.roll) in shown,
        )
        for rolled in result.rolls
        if rolled.roll.faces
    )
    buttons = [
        Button(
            label=offer.label,
            action=offer.action,
            targets=offer.targets,
            options=dict(offer.options),
            gm_only=offer.gm_only,
        )
        for offer in account.offers
    ]
    if action.undoable:
        buttons.append(Button(label="Undo", action=UNDO, options={"result": click.id}, gm_only=True))
    public = [Text(line.public, line.house, line.stress) for line in account.lines if line.public is not None]
    return _card(
        "result",
        account.title,
        [Text(line.text, line.house, line.stress) for line in account.lines] + list(map(Text, notes)),
        public,
        click,
        everyone=bool(public) and not click.secret,
        rolls=rolls,
        buttons=tuple(buttons),
    )


def undo_card(click: Click, undone: Sequence[Entry], changes: Iterable[str]) -> Card:
    """Players are told only of the results that they saw."""
    titles = [Text(title_of(entry)) for entry in undone]
    seen = [
        title
        for title, entry in zip(titles, undone, strict=True)
        if (card := card_of(entry)) and card.everyone
    ]
    return _card("result", "Undone", [*titles, *map(Text, changes)], seen, click, everyone=bool(seen))


def question_card(entry: Entry, waiting: Click | None = None) -> Card:
    """With `waiting`, it is shown again for a click that it holds up."""
    question = entry.question
    assert question is not None
    # A player who is merely held up by someone else's question is not told what it is.
    is_outsider = waiting is not None and not may_use(waiting, question.owners)
    owners = () if is_outsider else question.owners
    buttons = [
        Button(
            label=label, action=ANSWER, options={"question": question.id, "choice": value}, gm_only=not owners
        )
        for value, label in question.choices.items()
    ]
    if entry.state == "asking":
        buttons.append(Button(label="Cancel", action=CANCEL, options={"question": question.id}, gm_only=True))
    if waiting and not waiting.automatic:
        buttons.append(
            Button(label="Withdraw this click", action=CANCEL, options={"click": waiting.id}, gm_only=True)
        )
    click = waiting or entry.click
    answerer = "Another player" if question.owners else "The GM"
    title = f"A question for {question.about or 'the GM'}"
    return _card(
        "question",
        "That click will run once this is answered" if waiting else title,
        [Text(question.text)],
        [Text(question.text if owners else f"{answerer} has a question to answer.")],
        click,
        id=f"{click.id}@{question.id}" if waiting else question.id,
        everyone=EVERYONE in owners,
        users=tuple(dict.fromkeys(user for user in (*owners, *_player(click)) if user != EVERYONE)),
        buttons=tuple(buttons),
        question=question.id,
        topic=question.topic,
        default=question.default,
    )


def refusal_card(click: Click, text: str) -> Card:
    return _card("refusal", "Not done", [Text(text)], [Text(text)], click)


def remark_card(click: Click, title: str, text: str) -> Card:
    """What became of a click that has no result to show. Other players do not see it."""
    return _card("notice", title, [Text(text)], [Text(text)], click)


def notice_card(id: str, title: str, lines: Sequence[str]) -> Card:
    """For the GMs alone."""
    return Card(id=id, kind="notice", gm=_html("notice", title, map(Text, lines)), lines=(title, *lines))


def card_of(entry: Entry) -> Card | None:
    return next(iter(Apply.model_validate_json(entry.delivery).cards), None) if entry.delivery else None


def title_of(entry: Entry) -> str:
    if not entry.quiet and (card := card_of(entry)):
        return card.lines[0]
    names = ", ".join(change.after.name for change in list(entry.changes.values())[:3])
    return f"{entry.click.action.replace('-', ' ').capitalize()}: {names}"


def _card(
    kind: Any, title: str, lines: Sequence[Text], public: Sequence[Text], click: Click, **details: Any
) -> Card:
    details = {"id": click.id, "users": _player(click)} | details
    is_seen = details.get("everyone") or details["users"]
    html = _html(kind, title, lines)
    return Card(
        kind=kind,
        gm=html,
        public="" if not is_seen else html if public == lines else _html(kind, title, public),
        lines=(title, *(line.plain for line in lines)),
        user=click.user,
        speaker=click.actor,
        echo=click.echo,
        **details,
    )


def _player(click: Click) -> tuple[str, ...]:
    return () if click.gm else (click.user,)


def _html(kind: str, title: str, lines: Iterable[Text]) -> str:
    body = "".join(map(_line_html, lines))
    html = f'<div class="tb-card tb-{kind}"><div class="tb-title"><b>{escape(title)}</b></div>{body}</div>'
    for bracket, entity in _BRACKETS.items():
        html = html.replace(bracket, entity)
    return html


@lru_cache(maxsize=64)  # most lines are on both the GM's card and the players'
def _line_html(line: Text) -> str:
    html = str(escape(line.text))
    if line.stress and line.stress in line.text:
        before, stress, after = line.text.rpartition(line.stress)
        html = f"{escape(before)}<b>{escape(stress)}</b>{escape(after)}"
    house = f' <i class="tb-house">{HOUSE}</i>' if line.house else ""
    return f'<div class="tb-line">{html}{house}</div>'
