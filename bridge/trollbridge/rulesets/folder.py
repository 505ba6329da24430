"""Writes into the rules folder: new files, and the schema that editors read."""

from contextlib import suppress
from pathlib import Path

from .files import FileError

SCHEMA = Path(__file__).parent / "house-rules.schema.json"
SCHEMA_LINE = f"#:schema ./{SCHEMA.name}"

# Windows takes these for devices, whatever follows the dot.
DEVICE_NAMES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{digit}" for port in ("com", "lpt") for digit in "123456789¹²³"),
}


def prepare(rules_dir: Path) -> None:
    """Makes the folder, and keeps the schema in it current."""
    try:
        rules_dir.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(
            rules_dir, "", f"the folder cannot be made ({error.strerror}). Name another with --rules."
        ) from error
    with suppress(OSError):  # the rules work without it
        copy, schema = rules_dir / SCHEMA.name, SCHEMA.read_bytes()
        if not copy.exists() or copy.read_bytes() != schema:
            copy.write_bytes(schema)


def write_new(rules_dir: Path, id: str, text: str) -> Path:
    """It never overwrites. An id is a slug, so it cannot lead out of the folder."""
    prepare(rules_dir)
    path = rules_dir / f"{id}.toml"
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise FileError(path, "", "it is there already. Edit it, or pick another name.") from None
    except OSError as error:
        raise FileError(path, "", f"it cannot be written ({error.strerror}). Check the folder.") from error
    return path
