"""Which players are shown a result, and in what words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...campaign.click import Click
from ...campaign.entry import Presence
from ...campaign.permissions import EVERYONE
from ...rules import Result, RuleSet, events
from .account import Account, account_of
from .audience import Audience


class Telling(NamedTuple):
    audience: Audience
    account: Account  # of which they are shown the public side


def tellings_of(
    rules: RuleSet, result: Result, whole: Account, click: Click, present: Mapping[str, Presence]
) -> list[Telling]:
    """The table's comes first. Then one for each group of players who must be told more than the table is."""
    table = Audience([EVERYONE], click, present)
    accounts = {frozenset[str](): whole}

    def tell(audience: Audience) -> Telling:
        if audience.unseen not in accounts:
            accounts[audience.unseen] = account_of(rules, audience.sees(result))
        return Telling(audience, accounts[audience.unseen])

    targets = result.request.targets
    is_open = not click.is_secret and not (targets and table.unseen.issuperset(targets))
    tellings = [tell(table)] if is_open and _told(tell(table).account) else []
    groups: dict[frozenset[str], list[str]] = {}
    for user in dict.fromkeys(_concerned(result, click, present, table)):
        own = tell(Audience([user], click, present))
        if _told(own.account) != _told(tellings[0].account) if tellings else _is_news(own, user, click):
            groups.setdefault(own.audience.unseen, []).append(user)
    return tellings + [tell(Audience(users, click, present)) for users in groups.values()]


def _concerned(
    result: Result, click: Click, present: Mapping[str, Presence], table: Audience
) -> Iterator[str]:
    """Whoever clicked, whoever is hurt, and the owners of tokens that the rest of the table cannot see."""
    if not (click.gm or click.blind):
        yield click.user
    touched = _hurt(result, click)
    if not click.is_secret:
        touched += [address for address in (*click.tokens, *result.after) if address in table.unseen]
    yield from (owner for address in touched if address in present for owner in present[address].owners)


def _hurt(result: Result, click: Click) -> list[str]:
    """A GM may curse a character in secret. Whatever a player does to another's is told."""
    hurt = (
        []
        if click.gm
        else [address for address in result.after if click.acting and address not in click.acting]
    )
    for event in result.events:
        match event:
            case events.Hurt():
                hurt.append(event.token)
            case events.Attacked() if event.outcome != "miss":
                hurt.append(event.target)
            case events.Inflicted(_, condition) if condition.counts_as("dead"):
                hurt.append(event.token)
    return hurt


def _is_news(telling: Telling, user: str, click: Click) -> bool:
    """A player's own click is always answered, if only by its title."""
    return bool(_told(telling.account)) or user == click.user


def _told(account: Account) -> list[str]:
    return [line.public for line in account.lines if line.public is not None]
