"""Tries new settings with the readers that a sync would use, but writes and downloads nothing."""

from dataclasses import replace
from pathlib import Path

from citecue_core.home import JUDGE_OFF, JUDGE_ON, Settings
from citecue_core.library.exclusions import leave_out
from citecue_core.library.items import FOLDER_LIBRARY, Snapshot
from citecue_core.models import hub
from citecue_core.models.heads.coresc import coresc_heads
from citecue_indexer.sources import open_source
from citecue_indexer.sources.folder.library import subfolders, wrong_folder
from citecue_indexer.sources.manuscripts import manuscript_stamps


def vet(current: Settings, chosen: Settings) -> Snapshot:
    """Returns the library as the new settings would have it. Raises the error that a sync with them would meet.

    An encoder's name on the hub is the one value that only a sync can test.
    """
    manuscript_stamps(chosen.manuscripts)
    coresc_heads(chosen.coresc)
    if chosen.encoder and Path(chosen.encoder).is_absolute():
        hub.fetch(chosen.encoder)
    if chosen.judge and chosen.judge not in (JUDGE_ON, JUDGE_OFF):
        hub.fetch_judge(Path(chosen.judge))

    settings = current.overridden_by(chosen)
    source = open_source(library := settings.library or "")
    if chosen.library is None and chosen.leave_out is None:
        source.stamp()  # No setting is stored while the library is out of reach.
        return Snapshot([])
    snapshot = source.read()
    if FOLDER_LIBRARY in snapshot.libraries:
        if not snapshot.items:
            raise wrong_folder(library, snapshot)
        snapshot = replace(snapshot, collections=subfolders(snapshot.items, []))
    return leave_out(
        snapshot, library, settings.leave_out or (), current.leave_out or (), {}, lambda: snapshot
    ).snapshot
