"""Runs the encoder over many texts, in batches that are each committed. The stages that embed share this."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence

from citecue_core.errors import ModelError, Problem, ProblemKind
from citecue_core.models.encoder import Encoder, EncoderInput
from citecue_core.progress import Report, Stage, batches
from citecue_indexer.stages.run import Run

BATCH = 32  # This many texts are committed at once, so a sync that is killed loses no more.
OVERHEAD_CHARACTERS = 300  # However short it is, a text takes about as long as this many more characters.
_ABSTRACT_CHARACTERS = 1200  # A usual abstract has this many.

Texts = Mapping[str, EncoderInput]  # Each key is the hash under which that text's results are stored.


def encoder_for(run: Run, texts: Texts) -> Encoder:
    """Returns the index's encoder, in the form that gets through these texts soonest."""
    workload = sum(len(one.text) for one in texts.values()) // _ABSTRACT_CHARACTERS
    return run.models.encoder(run.encoder_setting, run.index.encoder, workload)


def embed_as_queries(run: Run, texts: Texts) -> None:
    """Embeds what is said of cited works, and stores the vectors among the excerpts. It skips those that are there."""
    done, among = run.index.excerpts.hashes(), len(texts)
    texts = {key: text for key, text in texts.items() if key not in done}
    if not texts:
        return
    encoder = encoder_for(run, texts)

    def embed(batch: Texts) -> None:
        results = encoder.queries([one.text for one in batch.values()])
        run.index.excerpts.add({key: encoded.vector for key, encoded in zip(batch, results, strict=True)})

    run.summary.problems += in_batches(Stage.CITING, texts, embed, run.report, among)


def in_batches(
    stage: Stage, texts: Texts, process: Callable[[Texts], None], report: Report, among: int = 0
) -> list[Problem]:
    """Has `process` encode and store each batch, and returns a problem for each text on which it fails."""

    def attempt(keys: Sequence[str]) -> list[Problem]:
        try:
            process({key: texts[key] for key in keys})
        except sqlite3.Error:
            raise
        except Exception as error:  # Whatever one odd text does to a tokenizer, the others must go on.
            if len(keys) > 1:
                return [problem for key in keys for problem in attempt([key])]
            failed = texts[keys[0]]
            return [Problem(ProblemKind.NOT_EMBEDDED, failed.title or failed.text[:80], repr(error))]
        return []

    lengths = {key: len(one.text) + OVERHEAD_CHARACTERS for key, one in texts.items()}
    in_order = sorted(texts, key=lengths.__getitem__)  # Texts of like length need little padding.
    parts = batches(stage, in_order, BATCH, report, lengths.__getitem__, among=among)
    problems = [problem for keys in parts for problem in attempt(keys)]
    if len(problems) == len(texts) >= BATCH:
        raise ModelError(f"The encoder failed on every item: {problems[0].cause}. `citecue doctor` checks it.")
    return problems
