"""A band's turn is the turn of everyone in it."""

from ...campaign.entry import Entry
from ...rules.engine import bands, state
from .exchange import Exchange
from .roster import Roster


def for_whole_band(entry: Entry, roster: Roster) -> Exchange[Entry]:
    """It is done before the turn is counted, so that no follower has it twice."""
    click = entry.click
    meant = click.targets or click.tokens
    if click.action not in ("start-turn", "end-turn") or not click.round:
        return entry
    listed = [
        each
        for address in meant
        if address in roster.tokens
        for each in bands.listed_by(roster.tokens[address])
    ]
    yield from roster.read(listed)
    read = ((address, roster.tokens.get(address)) for address in listed)
    followers = [address for address, token in read if token and token.follows and not state.is_dead(token)]
    return (
        entry.but(click=click.but(targets=tuple(dict.fromkeys((*meant, *followers))))) if followers else entry
    )
