"""What the stages of one sync share."""

from dataclasses import dataclass, field
from functools import cached_property

from citecue_indexer.citations import Citer, resolve
from citecue_indexer.home import Home, Settings
from citecue_indexer.library.grouping import Decisions
from citecue_indexer.models.filing_lesson import FilingMethod
from citecue_indexer.models.supply import Supply
from citecue_indexer.models.zones import WORDING, ZoneHead
from citecue_indexer.progress import Report, Summary
from citecue_indexer.records import Item, Snapshot
from citecue_indexer.store.index import Index
from citecue_indexer.works import Works


@dataclass
class Run:
    home: Home
    index: Index
    settings: Settings
    supply: Supply
    report: Report
    summary: Summary
    manuscripts: dict[str, str] | None  # None while their folder is out of reach
    coresc: dict[str, ZoneHead]  # by encoder
    filing: FilingMethod
    may_be_empty: bool
    snapshot: Snapshot = field(default_factory=lambda: Snapshot([]))
    decisions: Decisions = field(default_factory=dict)

    @property
    def items(self) -> list[Item]:
        return self.snapshot.items

    @property
    def coresc_head(self) -> ZoneHead | None:
        return self.coresc.get(self.index.encoder or "") or self.coresc.get(WORDING)

    @cached_property
    def works(self) -> Works:
        """This and `citers` are for the stages after the files are read."""
        return Works(self.items, self.decisions)

    @cached_property
    def citers(self) -> list[Citer]:
        return resolve(self.index.citing_documents(), self.works)
