import pytest

from citecue.questions.nulls import Finding, asked_finding


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("found no effect", ""),
        ("NO EFFECT", ""),
        ("null or negative results", ""),
        ("non-significant results", ""),
        ("results were not statistically significant", ""),
        ("no statistically significant differences between the two groups", ""),
        ("did not support the hypothesis", ""),
        ("no significant effect of caffeine on memory", "caffeine on memory"),
        ("vitamin D had little or no effect on falls", "vitamin D falls"),
        ("parse features didn’t help", "parse features"),
        ("pretraining did not help or hurt", "pretraining"),
        ("coffee was not associated with cancer", "coffee cancer"),
        ("mortality was unaffected by statins", "mortality statins"),
        ("exercise made no difference to depression", "exercise depression"),
        ("CRFs were no better than HMMs", "CRFs HMMs"),
        ("pain was similar between groups", "pain"),
        ("failed to find an effect of priming", "priming"),
        ("failed to replicate ego depletion", "replicate ego depletion"),
        ("lack of association between BMI and asthma", "BMI and asthma"),
        ("no evidence for telepathy", "telepathy"),
        ("vaccines do not cause autism", "vaccines autism"),
        ("apologies did not restore loyalty", "apologies restore loyalty"),
        ("no survival benefit", "survival"),
        ("no side effects", "side effects"),
        ("no effect on climate change", "climate change"),
        ("information gain did not help relation extraction", "information gain relation extraction"),
        ("İzmir  had no effect on NO", "İzmir NO"),
        ("没有显著差异", ""),
        ("两组间差异无统计学意义", ""),
        ("咖啡因对睡眠没有影响", "咖啡因 睡眠"),
    ],
)
def test_a_null_question_leaves_only_its_subject(question, subject):
    assert asked_finding(question) == (Finding.NULL, subject)


@pytest.mark.parametrize(
    "question",
    [
        "exercise improved sleep",
        "parse features helped",
        "CRFs were better than HMMs",
        "a significant difference in mortality",
        "smoking was associated with stroke",
        "运动改善了睡眠",
    ],
)
def test_a_positive_question_keeps_its_words(question):
    assert asked_finding(question) == (Finding.POSITIVE, question)


@pytest.mark.parametrize(
    "question",
    [
        "",
        "patients with no history of stroke",
        "patients who did not improve",
        "do not use a lexicon",
        "did not report limitations",
        "parsing without a lexicon",
        "no-reference image quality",
        "no free lunch theorem",
        "nitric oxide (NO)",
        "NO effects on blood pressure",
        "null hypothesis testing",
        "false negative results",
        "publication bias against null results",
        "minimal important difference",
        "non-inferiority trial",
        "the effect of caffeine on memory",
        "does caffeine improve memory",
        "improved recall without affecting precision",
        "无监督学习",
        "上下文无关文法",
        "咖啡因是否没有影响",
    ],
)
def test_other_questions_ask_for_neither(question):
    assert asked_finding(question) == (None, question)
