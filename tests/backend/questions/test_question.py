import pytest

from citecue.questions.alternatives import alternatives
from citecue.questions.question import parse_question


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("Which of my papers used a mixed model?", "mixed model"),
        ("show me all studies that applied LASSO", "LASSO"),
        ("Who ran a Western blot?", "Western blot"),
        ("哪些论文使用了随机森林？", "随机森林"),
        ("study design", "study design"),
        ("work stress in nurses", "work stress in nurses"),
        ("WHO guidelines", "WHO guidelines"),
        ('"which papers used" glue', "which papers used glue"),
        ("pre-test at -80 degrees", "pre-test at -80 degrees"),
    ],
)
def test_only_the_frame_of_a_question_is_dropped(query, text):
    assert parse_question(query).text == text


def test_signs_are_read():
    question = parse_question('„random forest“ soil -clay -"deep net"')
    assert (question.text, question.phrases) == ("random forest soil", ("random forest",))
    assert question.excluded == ("clay", "deep net")


def test_a_pasted_text_has_no_signs():
    question = parse_question('They call it "deep" -sic- ' + "and so on " * 10)
    assert question.phrases == question.excluded == ()


@pytest.mark.parametrize(
    "query",
    ["linear or logistic regression", "no effect on glucose or insulin", "SVM or CRF for tagging", '"trick or treat"'],
)
def test_sides_that_share_words_are_one_question(query):
    question = parse_question(query)
    assert alternatives(question) == [question]


def test_a_stressed_not_leaves_nothing_out():
    assert parse_question("chunking did NOT help").excluded == ()
