import pytest

from citecue.claims.direction import Agreement, agreement, has_direction, is_negated, plainly_opposes, subject_terms

AGREE = [
    ("Sleep raises recall.", "Recall was higher after sleep."),
    ("Pruning improves parsing.", "Pruning reduces parsing errors."),
    ("Forests beat kernels.", "Kernels were worse than forests."),
    ("Forests beat kernels.", "Kernels were outperformed by forests."),
    ("Caffeine has no effect on recall.", "Caffeine did not change recall."),
    ("Leptin raises heart rate.", "Loss of leptin lowered heart rate."),
    ("Shade lowers seed mass.", "Shade increased leaf area and decreased seed mass."),
    ("Sleep raises recall.", "Sleep not only raised recall in more than 40 people."),
]
OPPOSED = [
    ("Sleep raises recall.", "Recall was lower after sleep."),
    ("Parse features help tagging.", "Parse features didn't help tagging."),
    ("Forests beat kernels.", "Kernels outperform forests."),
    ("Caffeine has no effect on recall.", "Caffeine improved recall."),
    ("Caffeine is associated with recall.", "Recall was unrelated to caffeine."),
    ("Shade raises seed mass.", "Shade increased leaf area, but seed mass fell in shade."),
    ("Pruning improves parsing.", "Pruning increases parsing errors."),
    ("Kernels lagged behind forests.", "Kernels outperform forests."),
    ("Shade enlarges leaves.", "Leaves shrank in shade."),
]
SILENT = [
    ("Sleep raises recall.", "We measured recall after sleep."),
    ("Sleep raises recall.", "Prices fell."),
    ("Sleep lowers recall.", "Sleep did not raise recall."),
    ("Tagging uses a lexicon.", "Tagging is not a solved problem."),
    ("", ""),
]


@pytest.mark.parametrize(
    ("pairs", "expected"), [(AGREE, Agreement.AGREES), (OPPOSED, Agreement.OPPOSED), (SILENT, Agreement.SILENT)]
)
def test_two_sentences_are_compared_alike_in_either_order(pairs, expected):
    for one, other in pairs:
        assert (agreement(one, other), agreement(other, one)) == (expected, expected), (one, other)


def test_only_simple_clauses_on_one_subject_plainly_oppose():
    assert plainly_opposes("Naps raise recall in adults.", "In adults, naps lowered recall.")
    assert plainly_opposes("Naps raise recall in adults.", "Naps did not raise recall in adults.")
    assert not plainly_opposes("Naps raise recall in adults.", "Coffee lowered recall.")
    assert not plainly_opposes("PCSK9 inhibitors decrease lipids.", "Inhibition of PCSK9 gave reductions of lipids.")


def test_a_claim_and_its_reverse_have_one_subject():
    assert subject_terms("Sleep raises recall") == subject_terms("Sleep never lowers recall") == {"sleep", "recal"}


def test_negation_and_direction_are_noticed():
    assert is_negated("Recall was unchanged.")
    assert not is_negated("It is not only fast.")
    assert has_direction("Recall fell.")
    assert not has_direction("We tested more than 40 people.")
