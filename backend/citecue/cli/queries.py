"""Reads a search's words from the command line, where a minus sign starts an option and quotation marks get lost."""

import re
from collections.abc import Sequence

import click

from citecue.cli.options import Command
from citecue_core.text.words import is_sure_typo

_ONE_DASH = re.compile(r"[-−–—](?![-−–—])(?P<name>[^=]+)")  # A word processor turns two hyphens into a long dash.
_FILE = re.compile(r".*[./\\]")
_QUOTATION_MARKS = frozenset('"“”„«»「」')


class QueryCommand(Command):
    """Takes `-word` for a part of the query, unless it is an option or looks like a mistyped one."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = {name: one for one in self.get_params(ctx) if isinstance(one, click.Option) for name in one.opts}
        options, words, rest = list[str](), list[str](), iter(args)
        for argument in rest:
            if argument == "--":
                words += rest
            elif option := known.get(argument):
                options.append(argument)
                if not option.is_flag:
                    if (value := next(rest, None)) is None:
                        return super().parse_args(ctx, options)  # Click says that the value is missing.
                    options.append(value)
            elif (found := _ONE_DASH.match(argument)) and f"--{found['name']}" in known and not ctx.resilient_parsing:
                raise click.UsageError(
                    f"No such option: {found[0]}. Did you mean --{found['name']}? "
                    f"To leave out papers with that word, end the command with: -- -{found['name']}",
                    ctx,
                )
            else:
                (options if _is_option(argument, known) else words).append(argument)
        return super().parse_args(ctx, [*options, "--", *words])


def _is_option(argument: str, known: dict[str, click.Option]) -> bool:
    """Tells `-n5`, `-mmethod` and `-oout.csv` from `-neural`, `-mice` and `-ontology`."""
    if not argument.startswith("-") or argument == "-":
        return False
    if argument.startswith("--") or len(argument) == 2 or argument[1:].isdecimal():
        return argument.startswith("--") or argument.isascii()  # One Chinese character can be a word.
    option, value = known.get(argument[:2]), argument[2:]
    if not option or option.is_flag or argument.startswith("-mother"):  # This one is a word, not `-m other`.
        return False
    if isinstance(option.type, click.Choice):
        choices = [str(choice).lower() for choice in option.type.choices]
        return any(value.lower() == choice or is_sure_typo(value.lower(), choice) for choice in choices)
    return bool(_FILE.match(value)) if isinstance(option.type, click.Path) else value.isdecimal()


def as_query(arguments: Sequence[str]) -> str:
    """Puts back the quotation marks that the shell took, where an argument of several words stands beside others.

    One that is all that is asked for gets none, since people put a whole question in quotation marks for the shell.
    """
    asked = [one for one in arguments if one.strip() and not one.startswith("-")]
    words = []
    for argument in arguments:
        sign = "-" * argument.startswith("-")
        is_phrase = len(asked) > (0 if sign else 1) and may_be_phrase(argument.removeprefix(sign))
        words.append(f'{sign}"{argument.removeprefix(sign).strip()}"' if is_phrase else argument)
    return " ".join(words)


def may_be_phrase(argument: str) -> bool:
    """Tells whether the argument has several words, and no sign of being a whole query."""
    has_signs = " -" in argument or "?" in argument or not _QUOTATION_MARKS.isdisjoint(argument)
    return len(argument.split()) > 1 and not has_signs
