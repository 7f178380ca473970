"""These tests use the fake encoder, so they rest on words and patterns."""

from dataclasses import replace

import pytest

from citecue.answers import answers
from citecue.answers.marking import as_written
from citecue.features.present import candidate_quote
from citecue_core.library.items import TextKind
from tests.support.fakes import engine_of, paper

FILLER = [f"We walked along transect {number} at dawn and wrote down all that we saw there." for number in range(200)]
TRIAL = [
    "Alder et al. enrolled 900 patients in a trial of the same drug.",
    "Previous studies gave a dose of 80 mg/kg.",
    *FILLER,
    "In all, 64 patients were enrolled.",
    "Pain was measured using a visual analogue scale.",
    "The support vector machine (SVM) is popular.",
    "The kernel of our SVM was Gaussian.",
    "The protocol was pre-registered.",
    "Our study has several limitations.",
    "First, all visits fell in winter.",
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cells")
    (folder / "trial.txt").write_text("\n\n".join(TRIAL), encoding="utf-8")
    abstract = "Sleep matters. We surveyed 312 nurses in Portugal. We found that night shifts halved their sleep."
    return engine_of(
        folder,
        paper("trial", "A trial of willow bark", "Willow bark is an old remedy.", file="trial.txt"),
        paper("survey", "Shifts and sleep", abstract),
        paper("bare", "Notes on moss"),
    )


def cell(engine, key, question):
    """Returns the marked words, or None for "not found"."""
    (answer,) = answers(engine, engine.catalogue.works.row(key), [question])
    return candidate_quote(engine.catalogue, answer.candidates[0]).marked[1] if answer.is_found else None


@pytest.mark.parametrize(
    ("key", "question", "words"),
    [
        ("trial", "sample size", "64 patients"),
        ("trial", "How was pain measured?", "a visual analogue scale"),
        ("trial", "Was it preregistered?", "pre-registered"),
        ("survey", "How many people took part?", "312 nurses"),
        ("survey", "Where was the study done?", "Portugal"),
        ("survey", "main result", "night shifts halved their sleep"),
    ],
)
def test_a_cell_marks_the_answer_in_the_papers_own_sentence(engine, key, question, words):
    assert cell(engine, key, question) == words
    assert cell(replace(engine, embed=None), key, question) == words


@pytest.mark.parametrize(
    ("key", "question"),
    [
        ("trial", "What dose was given?"),
        ("trial", "Which telescope?"),
        ("survey", "limitations"),
        ("survey", "How many hospitals?"),
        ("bare", "sample size"),
        ("bare", "main result"),
        ("survey", "?!"),
    ],
)
def test_what_the_paper_does_not_say_of_its_own_study_is_not_found(engine, key, question):
    assert cell(engine, key, question) is None


def test_other_sentences_are_offered_when_none_is_found(engine):
    (answer,) = answers(engine, engine.catalogue.works.row("trial"), ["dose"])
    assert "Previous studies gave a dose of 80 mg/kg." in [one.text for one in answer.candidates]


def test_a_limitation_is_what_follows_its_announcement(engine):
    (answer,) = answers(engine, engine.catalogue.works.row("trial"), ["limitations"])
    assert answer.is_found
    assert answer.candidates[0].text == "First, all visits fell in winter."


def test_a_long_form_finds_its_acronym(engine):
    (answer,) = answers(engine, engine.catalogue.works.row("trial"), ["kernel of the support vector machine"])
    assert answer.candidates[0].text == "The kernel of our SVM was Gaussian."


@pytest.mark.parametrize(("kind", "words"), [(TextKind.NOTE, None), (TextKind.HIGHLIGHT, "64 patients")])
def test_highlights_are_the_papers_words_and_notes_are_not(engine, monkeypatch, kind, words):
    read = type(engine).passage_texts
    monkeypatch.setattr(
        type(engine),
        "passage_texts",
        lambda *given: {id: text._replace(kind=kind) for id, text in read(*given).items()},
    )
    assert cell(engine, "trial", "sample size") == words


def test_the_mark_follows_its_words_past_citation_marks():
    cleaned, written = "We use CoNLL and ACE data.", "We [1] use CoNLL (Doe, 2003) and ACE data [2]."
    start, end = as_written((7, 20), cleaned, written)
    assert written[start:end] == "CoNLL (Doe, 2003) and ACE"
