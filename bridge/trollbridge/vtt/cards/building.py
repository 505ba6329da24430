"""Chat cards. `_card` is the one way by which any text reaches a player, or becomes HTML."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import escape

from ...campaign.click import ANSWER, CANCEL, UNDO, Click
from ...campaign.entry import Entry, Presence
from ...campaign.permissions import EVERYONE, may_use
from ...errors import Refusal
from ...rules import Action, Result, RuleSet
from ..protocol import Amount, Apply, Button, Card, CardRoll
from .account import Account, account_of
from .audience import Audience
from .readers import Telling, tellings_of

HOUSE = "(house default)"
UNTOLD = "That cannot be done just now. The GM has been told why."

Present = Mapping[str, Presence]

# Brackets are code in some VTTs' chat: inline rolls, links and macros.
_BRACKETS = {bracket: f"&#{ord(bracket)};" for bracket in "[]{}"}


class Text(NamedTuple):
    text: str
    house: bool = False
    stress: str = ""  # the words to put in bold

    @property
    def plain(self) -> str:
        return f"{self.text} {HOUSE}" if self.house else self.text


class Wording(NamedTuple):
    title: str
    lines: Sequence[Text]
    amounts: tuple[Amount, ...] = ()


def result_cards(
    click: Click, present: Present, action: Action, ruleset: RuleSet, result: Result, notes: Sequence[str]
) -> tuple[Card, ...]:
    """The `notes` are for the GM. Players who must be told more than the rest get a further card."""
    whole = account_of(ruleset, result)
    first, *others = tellings_of(ruleset, result, whole, click, present) or [
        Telling(Audience((), click, present), whole)
    ]
    told = (line for line in first.account.lines if line.public is not None)
    shown = {id(rolled.roll) for line in told for rolled in (line.roll, *line.folded) if rolled}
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
    buttons = _offers(whole, first.account)
    if action.undoable:
        buttons.append(Button(label="Undo", action=UNDO, options={"result": click.id}, gm_only=True))
    lines = [Text(line.text, line.house, line.stress) for line in whole.lines] + list(map(Text, notes))
    gm = Wording(whole.title, lines, tuple(line.amount for line in whole.lines if line.amount))
    cards = [_card("result", click, gm, first.audience, _public(first.account), buttons, rolls=rolls)]
    for place, (audience, account) in enumerate(others, 2):
        public = _public(account)
        gm = Wording(f"{whole.title} (as told to its player)", public.lines)
        buttons = _offers(account, account)
        cards.append(_card("result", click, gm, audience, public, buttons, id=f"{click.id}/{place}"))
    return tuple(cards)


def _public(account: Account) -> Wording:
    told = [line for line in account.lines if line.public is not None]
    return Wording(
        account.title,
        [Text(line.public or "", line.house, line.stress) for line in told],
        tuple(line.amount for line in told if line.amount and not line.hides_amount),
    )


def _offers(whole: Account, shown: Account) -> list[Button]:
    return [
        Button(
            label=offer.label,
            action=offer.action,
            targets=offer.targets,
            options=dict(offer.options),
            gm_only=offer.gm_only or offer not in shown.offers,
        )
        for offer in whole.offers
    ]


def undo_card(click: Click, present: Present, undone: Sequence[Entry], changes: Iterable[str]) -> Card:
    """Players are told only of the results that they all saw, and by the titles that they saw."""
    lines = [Text(text) for text in (*map(title_of, undone), *changes)]
    seen = [
        Text(card.public_title)
        for card in map(card_of, undone)
        if card and card.everyone and card.public_title
    ]
    audience = Audience([EVERYONE] if seen else [], click, present)
    return _card("result", click, Wording("Undone", lines), audience, Wording("Undone", seen))


def question_card(entry: Entry, waiting: Click | None = None) -> Card:
    """With `waiting`, it is shown again for a click that it holds up."""
    question = entry.question
    assert question is not None
    click = waiting or entry.click
    # A player who is merely held up by someone else's question is not told what it is.
    is_outsider = waiting is not None and not may_use(waiting, question.owners)
    owners = () if is_outsider else question.owners
    audience = Audience((*owners, *_player(click)), entry.click, entry.present)
    buttons = [
        Button(
            label=label,
            action=ANSWER,
            options={"question": question.id, "choice": value},
            gm_only=not owners or value in audience.unseen,
        )
        for value, label in question.choices.items()
    ]
    if entry.state == "asking":
        buttons.append(Button(label="Cancel", action=CANCEL, options={"question": question.id}, gm_only=True))
    if waiting and not waiting.automatic:
        buttons.append(
            Button(label="Withdraw this click", action=CANCEL, options={"click": waiting.id}, gm_only=True)
        )
    answerer = "Another player" if question.owners else "The GM"
    title = f"A question for {question.about or 'the GM'}"
    if waiting:
        title = "That click will run once this is answered"
    return _card(
        "question",
        click,
        Wording(title, [Text(question.text)]),
        audience,
        Wording(title, [Text(question.text if owners else f"{answerer} has a question to answer.")]),
        buttons,
        id=f"{click.id}@{question.id}" if waiting else question.id,
        question=question.id,
        topic=question.topic,
        default=question.default,
    )


def refusal_card(click: Click, present: Present, refusal: Refusal) -> Card:
    """One that names an unseen token is about it, so none of it is told."""
    audience = Audience(_player(click), click, present)
    public = refusal.public or str(refusal)
    if audience.hears(public) != public:
        public = UNTOLD
    gm = Wording("Not done", [Text(str(refusal))])
    return _card("refusal", click, gm, audience, Wording(gm.title, [Text(public)]))


def remark_card(click: Click, title: str, text: str, for_gm: Sequence[str] = ()) -> Card:
    """What became of a click that has no result to show. Other players do not see it."""
    gm = Wording(title, [Text(" ".join(for_gm) or text)])
    return _card("notice", click, gm, Audience(_player(click), click, {}), Wording(title, [Text(text)]))


def notice_card(id: str, title: str, lines: Sequence[str]) -> Card:
    """For the GMs alone."""
    return Card(id=id, kind="notice", gm=_html("notice", title, map(Text, lines)), lines=(title, *lines))


def cards_of(entry: Entry) -> tuple[Card, ...]:
    return _cards_in(entry.delivery) if entry.delivery else ()


@lru_cache(maxsize=1)  # an undo asks three times
def _cards_in(delivery: str) -> tuple[Card, ...]:
    return Apply.model_validate_json(delivery).cards


def card_of(entry: Entry) -> Card | None:
    return next(iter(cards_of(entry)), None)


def title_of(entry: Entry) -> str:
    if not entry.quiet and (card := card_of(entry)):
        return card.lines[0]
    names = ", ".join(change.after.name for change in list(entry.changes.values())[:3])
    return f"{entry.click.action.replace('-', ' ').capitalize()}: {names}"


def _card(
    kind: Any,
    click: Click,
    gm: Wording,
    audience: Audience,
    public: Wording,
    buttons: Iterable[Button] = (),
    **details: Any,
) -> Card:
    hears, readers = audience.hears, audience.readers
    if audience.unseen:
        lines = [line._replace(text=hears(line.text)) for line in public.lines]
        public = public._replace(title=hears(public.title), lines=lines)
        buttons = [each if each.gm_only else each.but(label=hears(each.label)) for each in buttons]
    html = _html(kind, gm.title, gm.lines)
    return Card(
        kind=kind,
        gm=html,
        public="" if not readers else html if public == gm else _html(kind, public.title, public.lines),
        public_title=public.title if readers else "",
        everyone=EVERYONE in readers,
        users=tuple(user for user in readers if user != EVERYONE),
        lines=(gm.title, *(line.plain for line in gm.lines)),
        amounts=gm.amounts,
        public_amounts=public.amounts if readers else (),
        buttons=tuple(buttons),
        user=click.user,
        speaker=click.actor if audience.knows(click.actor) else "",
        echo=click.echo,
        **{"id": click.id} | details,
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
    if line.stress and line.stress in line.text:
        before, stress, after = line.text.rpartition(line.stress)
        html = f"{escape(before)}<b>{escape(stress)}</b>{escape(after)}"
    else:
        html = escape(line.text)
    house = f' <i class="tb-house">{HOUSE}</i>' if line.house else ""
    return f'<div class="tb-line">{html}{house}</div>'
