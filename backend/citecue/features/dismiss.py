"""Stores which findings the user has dismissed."""

from citecue.api import replies, requests
from citecue.engine import Engine
from citecue_core.store.user import open_user_data


def dismiss(engine: Engine, request: requests.DismissRequest) -> replies.Done:
    with open_user_data(engine.home) as user:
        user.set_dismissed(request.findings, not request.restore)
    return replies.Done()
