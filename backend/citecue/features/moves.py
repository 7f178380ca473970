"""Tags any text by move, and records the user's correction of a move in the library."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec.structs import asdict

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.api.limits import MOST_TAGGED_SENTENCES
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.lookup import find_item
from citecue.engine import Engine
from citecue.features.items import whole_item
from citecue.features.present import present_sentence
from citecue_core.errors import ModelError
from citecue_core.library.items import Item, TextKind
from citecue_core.moves.abstracts import abstract_sentences, already_split
from citecue_core.moves.corrections import ANY_ITEM, UNCORRECTED, Correction, Corrections, sentence_key
from citecue_core.moves.tagged import TaggedSentence, passage_sentences, tagged
from citecue_core.store.user import open_user_data
from citecue_core.text.html import plain_text


def tag_moves(engine: Engine, request: requests.MovesRequest) -> replies.Moves:
    if request.sentences:
        sentences = already_split(request.sentences)
    else:
        sentences = abstract_sentences(plain_text(request.text or ""))
    if len(sentences) > MOST_TAGGED_SENTENCES:
        raise RequestError(f"“text” can have at most {MOST_TAGGED_SENTENCES:,} sentences, not {len(sentences):,}.")
    if not engine.tag:
        raise engine.fault or ModelError(
            "The tagger is not ready. It is once the encoder has been fetched: see `citecue doctor`."
        )
    found = tagged(sentences, engine.tag(sentences), UNCORRECTED)
    return replies.Moves(sentences=list(map(present_sentence, found)))


def correct_move(engine: Engine, request: requests.CorrectionRequest) -> replies.CorrectedItem:
    """Stores the correction for the item's work, or takes it back if it names no move."""
    catalogue = engine.catalogue
    item = find_item(catalogue, request.item)
    cleaned, shown = _find_sentence(engine, item, request.sentence)
    records = catalogue.works.records_with(item)
    ids = {id for record in records for id in (record.id, *record.old_ids)}
    keys = {sentence_key(cleaned), sentence_key(shown.text)}
    with open_user_data(engine.home) as user:
        earlier = [one for one in user.corrections() if sentence_key(one.sentence) in keys]
        unassigned = [one for one in earlier if one.item == ANY_ITEM]
        kept = [passed for one in unassigned for passed in _passed_on(catalogue, one) if passed.item not in ids]
        # Each record has it, so that it outlasts the deletion of a duplicate.
        new = [Correction(record.id, cleaned, request.move) for record in records] if request.move else []
        user.correct([*kept, *new], instead_of=[*unassigned, *(one for one in earlier if one.item in ids)])
    _, now = _find_sentence(engine, item, cleaned)
    return replies.CorrectedItem(**asdict(whole_item(engine, item)), sentence=present_sentence(now))


def _passed_on(catalogue: Catalogue, unassigned: Correction) -> Iterator[Correction]:
    """Yields a correction that names no paper yet once for each item whose abstract has its sentence."""
    alone = Corrections.of([unassigned])
    for item in catalogue.items.values():
        if any(alone.move_of(sentence.text, sentence.written) for sentence in catalogue.abstracts.sentences(item)):
            yield unassigned._replace(item=item.id)


def _find_sentence(engine: Engine, item: Item, text: str) -> tuple[str, TaggedSentence]:
    """Returns the one sentence of the paper that is this text or holds it: its cleaned text, and how it is shown."""
    wanted = sentence_key(text)
    holding: dict[str, tuple[str, TaggedSentence]] = {}
    for cleaned, shown in _sentences(engine, item):
        keys = sentence_key(cleaned), sentence_key(shown.text)
        if wanted in keys:
            return cleaned, shown
        if any(wanted in key for key in keys):
            holding.setdefault(keys[0], (cleaned, shown))
    if len(holding) > 1:
        raise RequestError(f"{len(holding):,} sentences of {item.citekey} have those words. Give more of the sentence.")
    if not holding:
        raise RequestError(
            f"{item.citekey} has no such sentence in its abstract or full text. It may have been edited: open it again."
        )
    return next(iter(holding.values()))


def _sentences(engine: Engine, item: Item) -> Iterator[tuple[str, TaggedSentence]]:
    """Yields the sentences of the item's abstract, of its duplicates' abstracts, and of their full texts."""
    catalogue, row = engine.catalogue, engine.catalogue.works.row(item.id)
    if row is None:
        return
    corrections = engine.corrections().of(row)
    for record in (item, *catalogue.works[row].records):
        cleaned = (sentence.text for sentence in catalogue.abstracts.sentences(record))
        yield from zip(cleaned, catalogue.abstracts.tagged(record, corrections), strict=True)
    for passage in engine.passage_texts(catalogue.passages.ids[catalogue.passages.of_work(row)].tolist()).values():
        for sentence in passage_sentences(passage) if passage.kind == TextKind.BODY else ():
            yield sentence.text, replace(sentence, text=passage.quote(sentence.text).text)
