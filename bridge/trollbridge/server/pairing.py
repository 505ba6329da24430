"""The short code by which a GM proves, once, that a VTT is theirs."""

import secrets
import time
from collections import Counter
from collections.abc import Callable

from ..errors import TrollbridgeError

LIFETIME = 600  # seconds
MAX_GUESSES = 5  # at one code, from one web page; so a stray page cannot use up the GM's
MAX_ORIGINS = 1000  # whose guesses are remembered

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like a digit


class WrongCode(TrollbridgeError):
    pass


class Pairing:
    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self.on_new_code: Callable[[str], None] = lambda code: None
        self._clock = clock
        self._guesses: Counter[str] = Counter()
        self.renew()

    @property
    def code(self) -> str:
        """One that is good now."""
        if self._clock() > self.expires:
            self.renew()
        return self._code

    def renew(self) -> None:
        letters = "".join(secrets.choice(_LETTERS) for _ in range(8))
        self._code = f"{letters[:4]}-{letters[4:]}"
        self.expires = self._clock() + LIFETIME
        self._guesses.clear()
        self.on_new_code(self._code)

    def check(self, guess: str, origin: str) -> None:
        """Raises WrongCode. Once the pairing is saved, call `renew`."""
        code = self.code
        if self._guesses[origin] >= MAX_GUESSES:
            raise WrongCode(
                f"That is more than {MAX_GUESSES} wrong codes. Get a new code from the bridge's console, or "
                "restart the bridge."
            )
        if not secrets.compare_digest(_letters(guess), _letters(code)):
            if origin not in self._guesses and len(self._guesses) >= MAX_ORIGINS:
                del self._guesses[min(self._guesses, key=self._guesses.__getitem__)]
            self._guesses[origin] += 1
            raise WrongCode(
                "That code is wrong, used or expired. Type the newest one that the bridge's window or "
                "console shows."
            )


def _letters(code: str) -> bytes:
    return "".join(filter(str.isalnum, code)).upper().encode()
