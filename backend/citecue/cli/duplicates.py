from pathlib import Path
from typing import Any

import click
from rich.text import Text

from citecue.cli.asking import ask
from citecue.cli.options import Command, home_option, json_option
from citecue.cli.terminal import byline, counted, out, print_json

_DETAILS = {
    "container-title": "",
    "edition": "edition ",
    "volume": "vol. ",
    "issue": "no. ",
    "page": "p. ",
    "DOI": "doi:",
}


@click.command(cls=Command)
@click.argument("records", nargs=-1)
@click.option("--split", is_flag=True, help="Take each of the RECORDS out of the work that it was merged into.")
@click.option("--join", is_flag=True, help="Make one work of the RECORDS.")
@click.option("-n", "--limit", type=click.IntRange(1), default=100, show_default=True, help="How many of each list.")
@home_option
@json_option
def duplicates(records: tuple[str, ...], split: bool, join: bool, limit: int, home: Path, as_json: bool) -> None:
    """List the records that count as one work, and why. Split or join RECORDS, named by citekey or id."""
    if (split and join) or bool(records) != (split or join):
        raise click.UsageError("Give RECORDS with either --split or --join, or none of these for the list.")
    if records:
        reply = ask(home, "split" if split else "join", {"items": list(records)})
    else:
        reply = ask(home, "duplicates", {"limit": limit})
    if as_json:
        print_json(reply)
    elif records:
        out.print("Split. They are now different works." if split else "Joined. They are now one work.")
        named = {record.removeprefix("@") for record in records}
        for group in reply["apart" if split else "merged"]:
            if any(named & {item["id"], item["citekey"]} for item in group["items"]):
                _print_group(group)
    else:
        _print_lists(reply)


def _print_lists(reply: dict[str, Any]) -> None:
    merged, apart = reply["total_merged"], reply["total_apart"]
    headings = {
        "merged": f"Merged: {counted(merged, 'work')} with more than one record." if merged else "Nothing is merged.",
        "apart": f"\nKept apart: {counted(apart, 'pair')} of records that look alike." if apart else "",
    }
    for name, heading in headings.items():
        if heading:
            out.print(heading, style="bold")
        for group in reply[name]:
            _print_group(group)
        if more := reply[f"total_{name}"] - len(reply[name]):
            out.print(f"\nand {more:,} more; give a higher --limit", style="dim")
    if merged or apart:
        out.print("\nTo change this: citecue duplicates --split KEY, or --join KEY KEY.", style="dim")


def _print_group(group: dict[str, Any]) -> None:
    out.print(f"\n{group['reason']}", soft_wrap=True)
    keys = [item["citekey"] for item in group["items"]]
    for item in group["items"]:
        # Copies can share a key, and are then told apart by their ids.
        name = item["citekey"] + (f" (id {item['id']})" if keys.count(item["citekey"]) > 1 else "")
        details = [f"{label}{item['csl'][field]}" for field, label in _DETAILS.items() if item["csl"].get(field)]
        out.print(
            Text.assemble("  ", (name, "cyan"), f"  {byline(item | {'distinction': ''})}: {item['title']}"),
            soft_wrap=True,
        )
        out.print(f"    {', '.join([item['csl'].get('type', 'document'), *details])}", style="dim", soft_wrap=True)
