"""The command line: parse, call `hideme.api`, render."""

import typer

from hideme.cli import exploring, hiding

app = typer.Typer(
    help="Find the fewest changes to your links that hide you from one group, and check them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (hiding.demo, exploring.detect, hiding.plan, hiding.check):
    app.command()(command)


def main() -> None:
    app(prog_name="hideme")
