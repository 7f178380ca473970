"""Says what the reading holds against citing the best work without a look, however confident the ranking is."""

from citecue.api.replies import Verdict
from citecue.catalogue.catalogue import Catalogue
from citecue.claims.reading import Reading, read_works
from citecue.claims.statement import Statement
from citecue.claims.wording import claims_priority
from citecue.ranking.look.close import Proof
from citecue.ranking.look.quick import Look
from citecue_core.arrays import Floats
from citecue_core.text.quantities import quantities
from citecue_core.text.quantity_agreement import differs

_PASSAGES, _PASSAGES_FOR_FIGURE = 16, 120
_LEAST_REPORTED = 0.4  # A report of another's work matters only if it has this share of the claim's words.
_LEAST_REPORTED_FIRST = 0.55  # Any paper names forerunners, so one that denies it priority must have more.
_REPORT_LEAD = 0.15  # It must also have this much more of them than the work's own sentences.


def reservation(catalogue: Catalogue, look: Look, row: int, proof: Proof | None, cosines: Floats) -> str | None:
    """Returns the reason not to take the work in this row, if there is one. Each passage has a cosine."""
    if proof and proof.seems_opposed:
        says = "says" if proof.verdict == Verdict.CONTRADICTS else "may say"
        return f"The best work {says} the opposite: {_quoted(proof.statement)}"
    # The figures of a sentence about the writer's own work are the writer's.
    figures = [] if look.is_of_writer else [figure for figure in look.claim.figures if figure.unit.base]
    reading = read_works(catalogue, look.claim, {row: _PASSAGES_FOR_FIGURE if figures else _PASSAGES}, cosines)[row]
    is_named = look.credit and row in look.credit.rows
    if not is_named and (report := _report_of_another(reading, proof)):
        return f"The best work credits another for this: {_quoted(report)}"
    if figures and _lacks_figures(reading):
        return f"The best work does not seem to give the figure “{figures[0].text}”."
    return None


def _lacks_figures(reading: Reading) -> bool:
    """An abstract leaves out most figures, so it counts only if its nearest sentence has another of the same kind."""
    if not reading.statements or any(one.match.figures for one in reading.statements):
        return False
    stated = quantities(reading.statements[0].text)
    return reading.depth == 1 or any(differs(mine, theirs) for mine in reading.claim.figures for theirs in stated)


def _report_of_another(reading: Reading, proof: Proof | None) -> Statement | None:
    """Returns a sentence in which the work says the claim of another's work, if it has none as good of its own."""
    nearest = [one for one in reading.best() if not one.is_note]
    reports = [one for one in nearest if not one.is_own and one.match.words >= _LEAST_REPORTED]
    report = max(reports, key=lambda one: one.match.words, default=None)
    if claims_priority(reading.claim.text):  # A later paper proposes its own variant in much the same words.
        is_first = any(one.is_own and claims_priority(one.text) for one in nearest[:1])
        return report if report and report.match.words >= _LEAST_REPORTED_FIRST and not is_first else None
    if proof and proof.backs_claim:
        return None
    quoted = proof.statement if proof else next(iter(nearest), None)
    if quoted and not quoted.is_own and (quoted.cites or quoted.match.words >= _LEAST_REPORTED):
        return quoted
    own = max((one.match.words for one in nearest if one.is_own), default=0.0)
    return report if report and report.match.words >= own + _REPORT_LEAD else None


def _quoted(statement: Statement) -> str:
    """Returns the sentence with its citation marks, which say whom it credits."""
    return f"“{statement.passage.quote(statement.text).text if statement.passage else statement.text}”"
