"""Foundry's ids are 16 letters and digits. Ours are fixed, so that making a thing twice makes it once."""

from hashlib import sha256


def id_for(*names: str) -> str:
    return sha256("\n".join(names).encode()).hexdigest()[:16]
