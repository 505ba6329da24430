"""Where faces come from: the operating system, a seed, or dice rolled on a real table."""

import re
from random import Random, SystemRandom

from ..errors import Refusal
from .expression import MAX_DICE, Draw


def _draw_from(generator: Random) -> Draw:
    random_bits = generator.getrandbits

    def draw(count: int, sides: int) -> list[int]:
        # Throwing away what does not fit keeps the die fair, at a third of the cost of randrange.
        width = sides.bit_length()
        faces = []
        while count:
            face = random_bits(width)
            if face < sides:
                faces.append(face + 1)
                count -= 1
        return faces

    return draw


system_draw = _draw_from(SystemRandom())


def seeded_draw(seed: int) -> Draw:
    return _draw_from(Random(seed))


def read_faces(text: str) -> dict[str, list[int]]:
    """Typed-in dice by purpose, from text such as "attack 17; damage 3 4"."""
    words = re.findall(r"[^\s,;:=]+", text.lower())
    if len(words) > MAX_DICE:
        raise Refusal(f"That is more than {MAX_DICE:,} typed-in dice. Type fewer.")
    by_purpose: dict[str, list[int]] = {}
    faces = None
    for word in words:
        if re.fullmatch(r"[a-z][a-z-]*", word):
            faces = by_purpose.setdefault(word, [])
        elif faces is not None and re.fullmatch(r"[0-9]{1,5}", word):
            faces.append(int(word))
        else:
            raise Refusal(
                f'The typed-in dice cannot be read at "{word[:20]}". '
                'Name each roll and give its faces, like "attack 17; damage 3 4".'
            )
    return by_purpose
