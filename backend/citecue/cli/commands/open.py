"""Opens the web page in the user's browser."""

import webbrowser
from pathlib import Path

import click

from citecue.api import requests, routes
from citecue.api.client import Client
from citecue.api.errors import ServerError
from citecue.cli.options import Command, home_option
from citecue.cli.terminal import out


@click.command("open", cls=Command)
@click.argument("address", required=False)
@home_option
def command(address: str | None, home: Path) -> None:
    """Open the running server's web page.

    An ADDRESS, such as settings or "search?q=naps", names the view to open.
    """
    if not (client := Client.find(home)):
        raise ServerError("The server is not running. `citecue serve --open` starts it and opens the page.")
    landing = f"#/{address.lstrip('#/')}" if address else None
    link = client.call(routes.INVITATIONS, requests.InvitationRequest(address=landing)).url
    out.print(f"Web page: {link}", soft_wrap=True)
    webbrowser.open(link)
