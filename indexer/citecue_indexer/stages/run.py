"""Holds what the stages of one sync share."""

from dataclasses import dataclass, field

from citecue_core.home import FilingMethod, Home, Settings
from citecue_core.library.citations import Citer
from citecue_core.library.identity.grouping import Decisions
from citecue_core.library.items import Item, Snapshot
from citecue_core.library.works import Works
from citecue_core.models.heads.body_moves import LEXICAL
from citecue_core.models.heads.coresc import CoreScTagger
from citecue_core.progress import Report, Summary
from citecue_core.store.index import Index
from citecue_indexer.stages.models import ModelProvider


@dataclass(repr=False, eq=False)
class Run:
    home: Home
    index: Index
    settings: Settings
    models: ModelProvider
    report: Report
    summary: Summary
    manuscript_stamps: dict[str, str] | None  # It is None while their folder is out of reach.
    coresc_heads: dict[str, CoreScTagger]
    filing_method: FilingMethod
    may_be_empty: bool  # It lets an empty library empty the index.
    retries_judge: bool = False  # The user has just asked for the judge, so a recent failure is no reason to wait.

    # The stages fill these in, so one that reads a value too early raises AttributeError.
    snapshot: Snapshot = field(init=False)  # `read_library` sets it.
    decisions: Decisions = field(init=False)  # `read_library` sets it.
    left_out: list[Item] = field(init=False)  # `read_library` sets it. Nothing of these items may be stored.
    encoder_setting: str = field(init=False)  # `choose_encoder` sets it.
    works: Works = field(init=False)  # `resolve_citations` sets it.
    citers: list[Citer] = field(init=False)  # `resolve_citations` sets it.

    @property
    def items(self) -> list[Item]:
        return self.snapshot.items

    def coresc_head(self) -> CoreScTagger | None:
        """Returns the CoreSC head for the index's encoder, or else the one that serves any encoder."""
        return self.coresc_heads.get(self.index.encoder or "") or self.coresc_heads.get(LEXICAL)
