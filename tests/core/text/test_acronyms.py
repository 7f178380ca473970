import pytest

from citecue_core.text.acronyms import definitions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We use several support vector machines (SVMs) here.", [("SVM", "support vector machines")]),
        ("An SVM (support vector machine) was used.", [("SVM", "support vector machine")]),
        ("by an analysis of variance (ANOVA; Alder 2001)", [("ANOVA", "analysis of variance")]),
        ("We recorded electroencephalography (EEG).", [("EEG", "electroencephalography")]),
        ("a long short-term memory (LSTM) network", [("LSTM", "long short-term memory")]),
        ("The kit came from a supplier (USA).", []),
        ("It was small. Very much so (SVM).", []),
        ("as the table shows (Table 2) and (see above)", []),
    ],
)
def test_definitions(text, expected):
    assert list(definitions(text)) == expected
