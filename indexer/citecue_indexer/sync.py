"""Brings the index up to date with the library. This is the only way in which the index is ever written.

The stages commit as they go, and the cheapest come first, so a sync can stop anywhere and the next one resumes.
"""

from collections.abc import Callable

from citecue_core.errors import ModelError, Problem, ProblemKind
from citecue_core.home import FilingMethod, Home, Settings
from citecue_core.models.heads.coresc import coresc_heads
from citecue_core.progress import Progress, Report, Summary, Warn
from citecue_core.store.index import Index, open_index
from citecue_core.store.repair import index_lock, with_repair
from citecue_indexer.stages import (
    abstracts,
    citations,
    cited_works,
    cleanup,
    corrections,
    filing,
    full_texts,
    judge,
    library,
    manuscripts,
    passages,
    references,
    splitting,
)
from citecue_indexer.stages.models import DefaultModels, ModelProvider
from citecue_indexer.stages.run import Run
from citecue_indexer.steps import Steps

STAGES: tuple[Callable[[Run], None], ...] = (
    library.read_library,
    full_texts.read_notes,
    library.store_library,
    cleanup.forget_found_sentences,
    manuscripts.read_manuscripts,
    abstracts.choose_encoder,
    splitting.forget_outdated_sentences,
    abstracts.embed_abstracts,
    full_texts.read_files,
    references.link_references,
    cited_works.parse_references,
    cited_works.merge_references,
    library.store_found_abstracts,
    abstracts.embed_abstracts,  # It runs again for the abstracts that were found in files.
    citations.resolve_citations,
    abstracts.store_exact_wording,
    corrections.assign_corrections,
    abstracts.tag_abstracts,
    passages.tag_without_encoder,
    citations.embed_citing_sentences,
    citations.train_graph_model,
    filing.propose_collections,
    judge.prepare_judge,
    passages.embed_passages,
    cited_works.embed_cited_works,
    abstracts.label_by_coresc,
    cleanup.remove_unused,
)


def sync(
    home: Home,
    chosen: Settings,
    report: Report,
    models: ModelProvider | None = None,
    *,
    allow_empty: bool = False,
    warn: Warn = lambda _: None,
) -> Summary:
    """Runs every stage, and returns what they did.

    `chosen` overrides the home's settings, and is remembered once it has proved usable. `warn` hears at once of a
    repair, or of a GPU that had no room. The summary lists those problems too.
    """
    steps: Steps | None = None

    def report_overall(progress: Progress) -> None:
        report(steps.overall(progress) if steps else progress)

    provider = models or DefaultModels(home, report_overall)
    warnings: list[Problem] = []

    def warn_once(problem: Problem) -> None:
        if problem not in warnings:
            warnings.append(problem)
            warn(problem)

    def run_stages() -> Summary:
        nonlocal steps

        def note_devices() -> None:
            for problem in provider.problems:
                warn_once(problem)
            index.update_devices(provider.devices)

        def report_with_devices(progress: Progress) -> None:
            note_devices()
            report_overall(progress)

        with open_index(home) as index:
            run = _new_run(home, index, chosen, provider, report_with_devices, allow_empty)
            steps = Steps(run)
            for stage in STAGES:
                steps.enter(stage)
                stage(run)
                note_devices()
            run.summary.edition = index.edition
            return run.summary

    home.create()
    with index_lock(home, report):
        summary = with_repair(home, run_stages, warn_once)
    summary.problems[:0] = warnings
    summary.devices = provider.devices
    return summary


def _new_run(
    home: Home, index: Index, chosen: Settings, models: ModelProvider, report: Report, allow_empty: bool
) -> Run:
    """Checks the settings, so that a wrong one fails before anything is written.

    A folder that was remembered and has since gone is only a problem, since it must not hold up the library.
    """
    remembered = home.settings()
    settings = remembered.overridden_by(chosen)
    summary = Summary(settings.library or "")
    stamps = manuscripts.find_manuscripts(index, settings.manuscripts, settings.manuscripts == remembered.manuscripts)
    try:
        method = FilingMethod(settings.filing or FilingMethod.KERNEL)
    except ValueError as error:
        raise ModelError(f"{settings.filing} is not a way of filing. Choose from {', '.join(FilingMethod)}.") from error
    try:
        coresc = coresc_heads(settings.coresc)
    except ModelError as error:
        if settings.coresc != remembered.coresc:
            raise
        coresc, cause = {}, f'{error} "" turns them off.'
        summary.problems.append(Problem(ProblemKind.NO_CORESC_CLASSES, settings.coresc or "", cause))
    may_be_empty = allow_empty or settings.library != remembered.library
    return Run(home, index, settings, models, report, summary, stamps, coresc, method, may_be_empty, bool(chosen.judge))
