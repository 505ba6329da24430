"""Exact odds are tried first, within a budget of work. Past it, the caller samples."""


class OverBudget(Exception):
    """There is too much to work out exactly."""


class Budget:
    __slots__ = ("left",)

    def __init__(self, left: float) -> None:
        self.left = left

    def spend(self, work: int = 1) -> None:
        if work > self.left:
            raise OverBudget
        self.left -= work
