import pytest

from citecue_core.moves.abstracts import AbstractSentence
from citecue_core.moves.corrections import UNCORRECTED, Correction, Corrections
from citecue_core.moves.labels import Move, Tag
from citecue_core.moves.tagged import LabelFilter, tagged
from citecue_core.store.labels import stored_moves, tags_json

SENTENCE = AbstractSentence("Using a probe, we found ice.")
BOTH = Tag((0.02, 0.03, 0.5, 0.4, 0.05, 0.0))


def test_a_sentence_can_be_a_method_and_a_result():
    (sentence,) = tagged([SENTENCE], [BOTH], UNCORRECTED)
    assert (sentence.move, sentence.also, sentence.confidence) == (Move.METHOD, Move.RESULT, 0.5)
    assert sentence.chance(Move.RESULT, Move.CONCLUSION) == pytest.approx(0.45)
    assert [move for move in Move if LabelFilter((move,)).accepts(sentence)] == [Move.METHOD, Move.RESULT]


@pytest.mark.parametrize(
    ("chances", "also"),
    [((0, 0, 0.9, 0.1, 0, 0), None), ((0, 0, 0.5, 0.5, 0, 0), Move.RESULT), ((0, 0, 0.6, 0, 0, 0.4), None)],
)
def test_a_second_move_must_be_likely_and_is_never_other(chances, also):
    assert Tag(chances).also == also


def test_a_correction_is_certain_and_an_untagged_sentence_could_be_anything():
    corrections = Corrections.of([Correction("id", "using a probe we found ice", Move.RESULT)])
    (sentence,) = tagged([SENTENCE], [BOTH], corrections)
    assert (sentence.chance(Move.RESULT), sentence.chance(Move.METHOD), sentence.also) == (1, 0, None)
    (untagged,) = tagged([SENTENCE], None, UNCORRECTED)
    assert (untagged.move, untagged.chance(Move.METHOD, Move.RESULT)) == (None, pytest.approx(1 / 3))


def test_stored_tags_keep_every_chance_and_those_of_version_4_still_open():
    assert stored_moves(tags_json([BOTH])) == (BOTH,)
    (old,) = stored_moves('[["result", 0.6]]')
    assert (old.move, old.confidence, old.also, sum(old.chances)) == (Move.RESULT, 0.6, None, pytest.approx(1))
