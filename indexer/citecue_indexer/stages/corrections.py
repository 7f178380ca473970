"""Finds the papers of the corrections that an earlier CiteCue stored by their sentence alone."""

import re

from citecue_core.moves.abstracts import abstract_sentences
from citecue_core.moves.corrections import ANY_ITEM, AWAITED_ITEM, Correction, Corrections
from citecue_core.store.user import open_user_data
from citecue_indexer.stages.run import Run


def assign_corrections(run: Run) -> None:
    """Gives each such correction to every item whose abstract has its sentence. If there is none, it waits for one."""
    with open_user_data(run.home) as user:
        if not (unassigned := [one for one in user.corrections() if one.item in (ANY_ITEM, AWAITED_ITEM)]):
            return
        stored = run.index.embeddings.abstracts()
        texts = [(item, item.abstract) for item in run.items]

        def owners(one: Correction) -> list[str]:
            word, alone = max(re.findall("[A-Za-z]+", one.sentence), key=len, default=""), Corrections.of([one])
            found = []
            for item in (item for item, text in texts if word in text):  # This spares splitting every abstract.
                own = stored.get(item.text_hash)
                sentences = own.read()[0] if own else abstract_sentences(item.abstract)
                if any(alone.move_of(sentence.text, sentence.written) for sentence in sentences):
                    found.append(item.id)
            return found

        for one in unassigned:
            if (ids := owners(one) or [AWAITED_ITEM]) != [one.item]:
                user.assign_correction(one, ids)
