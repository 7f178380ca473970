"""Records the user's own word on an item: the move of one of its sentences, or the record of a PDF."""

from pathlib import Path
from typing import Any, get_args

import click
from rich.text import Text

from citecue.api import replies, requests, routes
from citecue.api.errors import RequestError
from citecue.backend import Backend
from citecue.cli.commands.show import print_item, print_record
from citecue.cli.options import Command, home_option, json_option
from citecue.cli.terminal import out, print_json
from citecue.cli.works import headline, move_label
from citecue.display import counted
from citecue_core.moves.labels import Move

_TAKE_BACK = "auto"
_MOVES = click.Choice([*(move.value for move in Move), _TAKE_BACK], case_sensitive=False)


@click.command("correct", cls=Command)
@click.argument("citekey")
@click.argument("sentence", required=False)
@click.argument("move", type=_MOVES, metavar="[MOVE]", required=False)
@click.option("--title", help="The title.")
@click.option(
    "--author", "authors", multiple=True, metavar="NAME", help='An author, as "Family, Given". Give them all.'
)
@click.option("--year", type=int, metavar="YEAR", help="The year; 0 for none.")
@click.option(
    "--type", type=click.Choice(get_args(requests.RecordType)), help='The kind of work. A preprint is "article".'
)
@click.option("--container", "--journal", help="The journal, the proceedings or the book.")
@click.option("--volume", help="The volume.")
@click.option("--issue", help="The issue.")
@click.option("--pages", help="The pages.")
@click.option("--publisher", help="The publisher.")
@click.option("--doi", help="The DOI.")
@click.option(
    "--confirm", is_flag=True, help="Say that the rest of the record is right, so that it is no longer a guess."
)
@click.option("--reset", is_flag=True, help="Go back to the record that was guessed.")
@home_option
@json_option
def command(citekey: str, sentence: str | None, move: str | None, home: Path, as_json: bool, **record: Any) -> None:
    """Correct a sentence's move, or a guessed record.

    For a move, SENTENCE is the number that `citecue show` prints for a sentence of the abstract, or some words of any
    sentence of the paper, in quotation marks. MOVE is background, objective, method, result, conclusion or other; auto
    takes a correction back.

    For a record that was guessed from a PDF, give the options instead. "" removes a field. The citekey stays as it is.
    """
    request = requests.RecordRequest(item=citekey, authors=record.pop("authors") or None, **record)
    is_of_record = request != requests.RecordRequest(item=citekey)
    if is_of_record and sentence is None:
        (print_json if as_json else _print_corrected)(Backend(home).ask(routes.RECORD, request))
    elif not is_of_record and sentence and move:
        (print_json if as_json else _print_sentence)(_correct_move(Backend(home), citekey, sentence, move))
    else:
        raise click.UsageError("Give either a SENTENCE and its MOVE, or options such as --title or --confirm.")


def _correct_move(backend: Backend, citekey: str, sentence: str, move: str) -> replies.CorrectedItem:
    if sentence.isdecimal():
        item = backend.ask(routes.ITEM, requests.ItemRequest(reference=citekey))
        if not 1 <= int(sentence) <= len(item.sentences):
            raise RequestError(
                f"{item.citekey} has {counted(len(item.sentences), 'sentence')}, so none is number {sentence}."
            )
        sentence = item.sentences[int(sentence) - 1].text
    chosen = None if move == _TAKE_BACK else Move(move)
    return backend.ask(routes.CORRECTIONS, requests.CorrectionRequest(item=citekey, sentence=sentence, move=chosen))


def _print_sentence(item: replies.CorrectedItem) -> None:
    """Prints the whole item if its abstract has the sentence, and otherwise only that sentence."""
    if (sentence := item.sentence) in item.sentences:
        print_item(item)
    else:
        remark = " (corrected)" if sentence.corrected else ""
        out.print(headline(item))
        out.print(Text.assemble("\n", move_label(sentence.move), "  ", sentence.text, (remark, "dim")))


def _print_corrected(item: replies.WholeItem) -> None:
    out.print(headline(item))
    print_record(item)
