"""The commented file that a GM starts from."""

import json
from pathlib import Path
from string import Template

from ..errors import Refusal
from ..rules import RuleSet
from ..rules.names import slug, title_of
from .folder import SCHEMA_LINE, write_new
from .library import Library
from .rule_file import FORMAT

_TEMPLATE = Path(__file__).parent / "starter.txt"


def write_starter(library: Library, rules_dir: Path, name: str, extends: str) -> Path:
    id = slug(name.removesuffix(".toml"))[:60]
    if not id or id in library.ids_in_use():
        raise Refusal(
            f'The name "{name[:60]}" is {"in use" if id else "of no use as a file name"}. Pick another.'
        )
    return write_new(rules_dir, id, starter_text(library.get(extends), title_of(id)))


def starter_text(parent: RuleSet, name: str) -> str:
    """Its examples name things that the parent has, so each one works as soon as its # is removed."""
    table_id = next(
        (id for id, table in parent.tables.items() if "zero" in table.on), next(iter(parent.tables), "")
    )
    rows = parent.tables[table_id].in_order if table_id else []
    examples = _TEMPLATE.read_text("utf-8").split("\n## ")
    usable = "\n## ".join(example for example in examples if rows or "$table" not in example)
    return Template(usable).substitute(
        schema=SCHEMA_LINE,
        format=FORMAT,
        extends=parent.id,
        name=json.dumps(name, ensure_ascii=False),
        table=table_id,
        row=rows[len(rows) // 2][0] if rows else 1,
    )
