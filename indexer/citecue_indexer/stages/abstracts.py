"""Picks the encoder, and gives each title and abstract its vectors, its moves and its CoreSC classes."""

from collections.abc import Sequence

import numpy as np

from citecue_core.arrays import Floats
from citecue_core.errors import Problem, ProblemKind
from citecue_core.home import Settings
from citecue_core.library.items import Item
from citecue_core.models.encoder import Encoder, EncoderInput
from citecue_core.models.hub import built_in_identity, built_in_name
from citecue_core.moves.abstracts import AbstractSentence, abstract_sentences
from citecue_core.moves.position import Section, positions_in
from citecue_core.progress import Report, Stage
from citecue_core.store.embeddings import Embedding
from citecue_core.store.index import Index, TaggingModels
from citecue_core.text.html import has_superscript, quoted_text
from citecue_core.text.sentences import written_forms
from citecue_indexer.encoders.choice import EncoderChoice, encoder_for_language
from citecue_indexer.stages.encoding import Texts, encoder_for, in_batches
from citecue_indexer.stages.models import EncoderHeads
from citecue_indexer.stages.run import Run

_SAMPLE_CHARACTERS = 300  # This much of an abstract is enough to tell its language.


def choose_encoder(run: Run) -> None:
    """Takes the encoder from the settings. For a first index that names none, it picks one by language."""
    choice = EncoderChoice(run.settings.encoder, "") if run.settings.encoder else _by_language(run)
    run.encoder_setting = choice.setting
    run.summary.encoder, run.summary.encoder_reason = choice


def embed_abstracts(run: Run) -> None:
    """Embeds the items that have no vector. If a new encoder cannot be had, the old one and its vectors stay."""
    index, models = run.index, run.models
    known_as = index.encoder if run.encoder_setting == run.home.settings().encoder else None
    workload = len(_unembedded(index, run.items) if known_as else run.items)
    if known_as and not workload and models.is_ready(known_as):
        return
    encoder = models.encoder(run.encoder_setting, known_as, workload)
    identity = encoder.info.identity
    index.use_encoder(identity)
    run.home.remember(Settings(encoder=run.encoder_setting))

    heads = models.heads(identity)
    if heads.abstract_moves:
        index.use_tagging(TaggingModels(identity, heads.abstract_moves.identity))
    missing = _unembedded(index, run.items)
    failures = embed_items(index, encoder, heads, missing, run.report, sum(item.has_text for item in run.items))
    run.summary.embedded += len(missing) - len(failures)
    run.summary.problems += [failure for failure in failures if failure not in run.summary.problems]


def store_exact_wording(run: Run) -> None:
    """Stores the wording of the few sentences that differ from what the encoder reads, as by a superscript."""
    in_files = run.index.full_texts.written_abstracts()
    by_hash = {}
    for item in run.items:
        if wording := in_files.get(item.found_abstract) if item.found_abstract else _changed_by_cleaning(item):
            by_hash[item.text_hash] = wording
    run.index.embeddings.set_written(by_hash)


def tag_abstracts(run: Run) -> None:
    """Gives moves to the abstracts that got none as they were embedded, which takes a second encoder pass.

    That happens after a change of tagger, and with an encoder that has none. A tagger reads only its own encoder's
    states, so a built-in encoder is then run for this alone.
    """
    index, models = run.index, run.models
    identity = index.tagging.encoder if index.tagging else index.encoder or ""
    if not models.heads(identity).abstract_moves:
        identity = built_in_identity(_by_language(run).setting)
    tagger = models.heads(identity).abstract_moves
    assert tagger, "every built-in encoder has a tagger"
    index.use_tagging(TaggingModels(identity, tagger.identity))
    untagged = index.embeddings.untagged()
    if not untagged and models.is_ready(identity):
        return
    setting = run.encoder_setting if identity == index.encoder else built_in_name(identity) or ""
    encoder = models.encoder(setting, identity, len(untagged))

    def tag(batch: Texts) -> None:
        results = zip(batch, encoder.documents(list(batch.values())), strict=True)
        index.embeddings.add({}, {key: tagger.tag(untagged[key], encoded.states) for key, encoded in results})

    texts = {i.text_hash: encoder_input_for(i, untagged[i.text_hash]) for i in run.items if i.text_hash in untagged}
    run.summary.problems += in_batches(Stage.TAGGING, texts, tag, run.report, len(run.items))


def label_by_coresc(run: Run) -> None:
    """Gives abstracts their CoreSC classes. A head that reads states needs a second pass, as it reads no titles."""
    head = run.coresc_head()
    if not head:
        if run.coresc_heads:
            problem = Problem(ProblemKind.NO_CORESC_CLASSES, run.encoder_setting, "it has no such head")
            run.summary.problems.append(problem)
        return
    texts = {
        key: EncoderInput(sentences) for key, sentences in run.index.labels.unlabelled_abstracts(head.scheme).items()
    }
    encoder = encoder_for(run, texts) if texts and head.reads_states else None

    def label(batch: Texts) -> None:
        states = [own.states for own in encoder.documents(list(batch.values()))] if encoder else [None] * len(batch)
        labels = {
            key: head.tag(abstract.sentences, positions_in(Section.ABSTRACT, len(abstract.sentences)), own)
            for (key, abstract), own in zip(batch.items(), states, strict=True)
        }
        run.index.labels.add(head.scheme, labels)

    run.summary.problems += in_batches(Stage.CORESC, texts, label, run.report, len(run.items))


def embed_items(
    index: Index, encoder: Encoder, heads: EncoderHeads, items: Sequence[Item], report: Report, among: int = 0
) -> list[Problem]:
    """Stores each item's vectors. With the encoder's heads, the same pass gives its sentences' vectors and moves."""
    abstracts = {item.text_hash: tuple(abstract_sentences(item.abstract)) for item in items}

    def embed(batch: Texts) -> None:
        titles = {
            key: EncoderInput((), abstract.title) if abstract.title else abstract for key, abstract in batch.items()
        }
        distinct = list(dict.fromkeys([*batch.values(), *titles.values()]))
        results = dict(zip(distinct, encoder.documents(distinct), strict=True))
        embeddings, moves = {}, {}
        for key, abstract in batch.items():
            encoded = results[abstract]
            embeddings[key] = Embedding(
                abstracts[key],
                encoded.vector,
                results[titles[key]].vector,
                heads.sentence_vectors(encoded.states) if heads.sentence_vectors else _each_alone(encoder, abstract),
                heads.matcher.paper(abstract, encoded) if heads.matcher else np.zeros(0, np.float32),
            )
            if heads.abstract_moves and abstracts[key]:
                moves[key] = heads.abstract_moves.tag(abstracts[key], encoded.states)
        index.embeddings.add(embeddings, moves)

    texts = {item.text_hash: encoder_input_for(item, abstracts[item.text_hash]) for item in items}
    return in_batches(Stage.EMBEDDING, texts, embed, report, among)


def encoder_input_for(item: Item, sentences: Sequence[AbstractSentence]) -> EncoderInput:
    """Returns the text that the encoder reads for an item."""
    return EncoderInput(tuple(sentence.text for sentence in sentences), item.title)


def _unembedded(index: Index, items: Sequence[Item]) -> list[Item]:
    """Returns one item for each text that has no vector."""
    done = index.embeddings.hashes()
    return list({item.text_hash: item for item in items if item.has_text and item.text_hash not in done}.values())


def _each_alone(encoder: Encoder, abstract: EncoderInput) -> Floats:
    """Returns a vector for each sentence, at the cost of encoding it on its own."""
    results = encoder.documents([EncoderInput((sentence,)) for sentence in abstract.sentences])
    return np.array([encoded.vector for encoded in results], np.float32).reshape(-1, encoder.info.dimensions)


def _by_language(run: Run) -> EncoderChoice:
    return encoder_for_language(
        [f"{item.title} {item.abstract[:_SAMPLE_CHARACTERS]}" for item in run.items if item.has_text],
        [sentence.text for manuscript in run.index.manuscripts.citing() for sentence in manuscript.sentences],
    )


def _changed_by_cleaning(item: Item) -> dict[str, str]:
    """Returns the exact wording of each sentence of the item's own abstract that differs from its cleaned text."""
    if not has_superscript(html := item.csl.get("abstract", "")):
        return {}
    sentences = [sentence.text for sentence in abstract_sentences(item.abstract)]
    written = written_forms(quoted_text(html), item.abstract, sentences)
    return {cleaned: exact for cleaned, exact in zip(sentences, written, strict=True) if exact != cleaned}
