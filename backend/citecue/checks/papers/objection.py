"""Defines what reading a paper can hold against a citation of it."""

from dataclasses import dataclass

from citecue.api.replies import FindingKind
from citecue.checks.review import OfferedWork
from citecue.claims.statement import Statement


@dataclass(frozen=True)
class Objection:
    kind: FindingKind
    message: str
    row: int  # It is about the cited work in this row.
    quoted: Statement
    offers: tuple[OfferedWork, ...] = ()
