"""Answers the routes with which the web page shows and changes the settings."""

import os
import threading
from dataclasses import asdict

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.display import counted
from citecue.server.choices import chosen_settings
from citecue.server.homes import SAMPLE, SAMPLE_LIBRARY, IndexTarget, target_for_indexing
from citecue.server.service import Service
from citecue.server.web.folders import absolute_path, unquoted
from citecue.server.web.wording import without_options
from citecue_core.errors import CiteCueError
from citecue_core.home import JUDGE_OFF, JUDGE_ON, FilingMethod, Home, Settings, judge_setting
from citecue_core.library.collections import CollectionTree
from citecue_core.library.zotero_profile import find_data_folder
from citecue_core.models.entailment import has_judge
from citecue_indexer.sources import is_path

_KEPT = "Your corrections, citekeys and drafts are kept."


class PageSettings:
    def __init__(self, service: Service, home: Home) -> None:
        """Takes the home that the user gave. The service's own may be the sample's folder in it."""
        self._service, self._home = service, home
        self._lock = threading.Lock()

    def read(self, request: requests.Nothing) -> replies.Settings:
        unsaved, refusal = self._service.unsaved_change(), self._service.refusal
        settings = self._service.settings().overridden_by(unsaved or Settings())
        snapshot, zotero = self._service.engine.catalogue.snapshot, find_data_folder()
        tree = CollectionTree(snapshot.collections)
        libraries = snapshot.libraries.values() if len(snapshot.libraries) > 1 else ()
        return replies.Settings(
            library=SAMPLE if settings.library == str(SAMPLE_LIBRARY) else settings.library or "",
            manuscripts=settings.manuscripts or "",
            leave_out=list(settings.leave_out or ()),
            encoder=settings.encoder or "",
            filing=next((method for method in FilingMethod if method == settings.filing), FilingMethod.KERNEL),
            judge=judge_setting(settings),
            coresc=settings.coresc or "",
            is_saving=unsaved is not None,
            refusal=without_options(str(refusal)) if refusal else None,
            can_leave_out=list(dict.fromkeys([*libraries, *sorted(map(tree.path, tree), key=str.casefold)])),
            zotero_folder=str(zotero) if zotero else None,
            has_zotero_key=bool(os.environ.get("ZOTERO_API_KEY", "").strip()),
        )

    def change(self, request: requests.ChangeSettingRequest) -> replies.SettingChange:
        from citecue_indexer.vetting import vet  # Most servers never need its readers.

        chosen, service = _chosen(request), self._service
        with self._lock:
            if (unsaved := service.unsaved_change()) and _names(unsaved) != _names(chosen):
                raise RequestError("The last change is still being saved. Try again when it is done.")
            target = target_for_indexing(self._home.folder, chosen) if chosen.library else None
            target = target or IndexTarget(service.home, chosen)
            current = service.settings() if target.home == service.home else target.home.settings()
            try:
                size = len(vet(current, target.chosen).items)
            except CiteCueError as error:
                raise RequestError(without_options(str(error))) from error
            warning = None if request.confirmed else self._warning(current, target, size)
            if not warning:
                service.change_settings(target)
        return replies.SettingChange(warning=warning)

    def _warning(self, current: Settings, target: IndexTarget, size: int) -> str | None:
        """Returns what the user should know first, if the change drops work or means much new work."""
        new = current.overridden_by(target.chosen)
        if target.home not in (self._home, self._service.home):
            return (
                "The sample has its own index, so yours is kept. CiteCue goes back to your library at its next start."
            )
        if new.library != current.library:
            replaced = f" It replaces the present library in the index, and going back means indexing again. {_KEPT}"
            work = "Indexing can take from minutes to hours, and answers improve as it goes."
            return f"This library has {counted(size, 'item')}. {work}{replaced if current.library else ''}"
        if new.encoder != current.encoder:
            return f"The whole library is indexed again, which can take hours. The model may be downloaded. {_KEPT}"
        if set(new.leave_out or ()) != set(current.leave_out or ()):
            work = "What is left out is removed from the index, and what comes back is indexed again."
            return f"That leaves {counted(size, 'item')}. {work}"
        if new.coresc and new.coresc != current.coresc:
            return "Every abstract and full text is read again for its labels, which can take hours."
        if target.chosen.judge == JUDGE_OFF and has_judge(target.home):
            return "The model is deleted from CiteCue's folder, and must be prepared again if you turn it back on."
        if target.chosen.judge == JUDGE_ON and not has_judge(target.home):
            return "The model is downloaded from huggingface.co, unless this computer has it. No text of yours is sent."
        return None


def _names(settings: Settings) -> set[str]:
    return {name for name, value in asdict(settings).items() if value is not None}


def _chosen(request: requests.ChangeSettingRequest) -> Settings:
    """Returns the settings that the same values would give on the command line."""

    def value(typed: str | None, *names: str) -> str | None:
        return typed and (typed if typed in names else str(absolute_path(typed)))

    library, encoder = request.library, request.encoder and unquoted(request.encoder)
    if "" in (library, encoder):
        raise RequestError("This setting cannot be empty.")
    is_hub_name = encoder and encoder[0].isalnum() and encoder.count("/") < 2 and not {*encoder} & {*"\\:\0"}
    is_name = library and "\0" not in library and len(library) < 100 and not is_path(library)
    return chosen_settings(
        library=library if is_name else value(library, SAMPLE),
        manuscripts=value(request.manuscripts),
        encoder=encoder if is_hub_name else value(encoder),
        coresc=value(request.coresc),
        judge=value(request.judge, JUDGE_ON, JUDGE_OFF),
        filing=request.filing,
        leave_out=() if request.leave_out is None else request.leave_out or ("",),
    )
