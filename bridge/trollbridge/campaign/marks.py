"""Clicks that must count only once, however often they are made."""

from .click import Click

DOUBLE_CLICK = 500  # milliseconds; the usual setting of a desktop


def mark_of(click: Click) -> str | None:
    """Of the clicks that share a mark only the first counts."""
    return f"once\n{click.once}" if click.once else None


def is_double(first: Click, second: Click, pause: float) -> bool:
    """`pause` is the seconds between the end of the first and the arrival of the second."""
    if second.automatic or not (first.at and second.at):
        return False
    is_quick = abs(second.at - first.at) < DOUBLE_CLICK or (second.freezes and pause * 1000 < DOUBLE_CLICK)
    return is_quick and second.but(id=first.id, at=first.at) == first
