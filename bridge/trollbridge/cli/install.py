"""`trollbridge install`."""

from pathlib import Path

import click

from ..errors import Refusal
from ..vtt.adapters import adapter_names, load_adapter


@click.command("install")
@click.argument("vtt", type=click.Choice(adapter_names(), case_sensitive=False))
@click.option("--to", type=click.Path(file_okay=False, path_type=Path), help="The folder to write into.")
@click.option("--zip", "as_file", is_flag=True, help="Write one file to upload, for a hosted game.")
@click.option("--url", help="With --zip: the folder on the web where it will be, to install by manifest.")
def command(vtt: str, to: Path | None, as_file: bool, url: str | None) -> None:
    """Write Trollbridge's module or add-on for a VTT."""
    adapter = load_adapter(vtt)
    try:
        if url is not None:
            path, files = (to or Path.cwd()) / f"trollbridge-{adapter.name}", adapter.hosted(url)
            path.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (path / name).write_bytes(content)
            advice = f"Put its files at that address, and give {adapter.title} that of {next(iter(files))}."
        elif as_file:
            name, content = adapter.download()
            path, advice = (to or Path.cwd()) / name, f"Upload it to your {adapter.title} host."
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        else:
            path, advice = adapter.install(to)
    except OSError as error:
        where = error.filename or "That folder"
        raise Refusal(f"{where} cannot be written ({error.strerror}). Name another with --to.") from None
    click.echo(f"Wrote {path}\n\n{advice}")
