"""Rules ask for dice and decisions. Whoever runs a rule hands in something that answers."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from ..dice import Draw, Expression, Roll
from ..errors import Refusal
from .model import EMPTY

YES, NO = "yes", "no"


class Choice(NamedTuple):
    value: str
    label: str


class Question(NamedTuple):
    id: str  # its kind, such as "splinter"
    key: str  # tells it from every other question in the same result
    token: str  # whose owner answers it
    text: str
    choices: tuple[Choice, ...]
    default: str
    gm_only: bool = False
    advice: str | None = None  # what a careful player would answer, where that is not the default


class Dice(Protocol):
    def roll(self, purpose: str, expression: Expression) -> Roll:
        """Rules act on the total alone, never on the faces. The odds watch what is asked of it."""

    def ask(self, question: Question) -> str:
        """The value of one of the question's choices."""


class Pending(Exception):
    """A person must decide. With the answer, run the rule again on the same dice."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


class LiveDice:
    """The dice of one run of a rule: typed-in faces first, then those of earlier runs, then new ones.

    `kept` gathers every face drawn. Handing it to the next run means that nobody can fish for a new roll.
    """

    def __init__(
        self,
        draw: Draw,
        typed: Mapping[str, Sequence[int]] = EMPTY,
        kept: Mapping[str, Sequence[int]] = EMPTY,
        answers: Mapping[str, str] = EMPTY,
    ) -> None:
        self._draw = draw
        self._typed = {purpose: deque(faces) for purpose, faces in typed.items()}
        self._answers = answers
        self._replayed: dict[str, int] = defaultdict(int)
        self.kept = {die: list(faces) for die, faces in kept.items()}

    def roll(self, purpose: str, expression: Expression) -> Roll:
        return expression.roll(lambda count, sides: [self._face(purpose, sides) for _ in range(count)])

    def ask(self, question: Question) -> str:
        answer = self._answers.get(question.key)
        if answer is None or all(answer != choice.value for choice in question.choices):
            raise Pending(question)
        return answer

    def unused(self) -> dict[str, list[int]]:
        """The typed-in faces that no roll has taken."""
        return {purpose: list(faces) for purpose, faces in self._typed.items() if faces}

    def _face(self, purpose: str, sides: int) -> int:
        if typed := self._typed.get(purpose):
            face = typed.popleft()
            if not 1 <= face <= sides:
                raise Refusal(f"The {purpose} die is a d{sides}, which cannot show {face}. Type it again.")
            return face
        die = f"{purpose} d{sides}"
        faces = self.kept.setdefault(die, [])
        place = self._replayed[die]
        self._replayed[die] += 1
        if place == len(faces):
            faces += self._draw(1, sides)
        return faces[place]
