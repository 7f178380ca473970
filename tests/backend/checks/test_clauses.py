import pytest

from citecue.checks.clauses import citations_among
from citecue.checks.review import KeyUse
from citecue.drafts.sentences import sentences_of
from citecue_core.manuscripts.formats import FORMATS
from citecue_core.manuscripts.located import read_manuscript


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Naps aid recall [@a], but noise spoils sleep [@b; @c].", ["Naps aid recall.", "Noise spoils sleep."]),
        ("Lee et al. [@a] showed that naps aid recall, whereas we saw nothing.", ["Naps aid recall."]),
        ("@a and @b argue that naps aid recall.", ["Naps aid recall."]),
        ("Because naps aid recall [@a], we let 30 students sleep.", ["Naps aid recall."]),
        ("Noise spoils sleep [?], and naps aid recall [@a].", ["Naps aid recall."]),
        ("We scored 30 word lists with the usual method [@a].", [""]),
        ("Unlike earlier trials of naps [@a], this one is large.", [""]),
        ("The decay rate was set to 0.4 according to [@a].", [""]),
        ("Long naps in rats [@a] and mice [@b] spoil night sleep.", ["Long naps in rats.", ""]),
        ("See [@a].", [""]),
    ],
)
def test_each_citation_has_its_own_clause(text, claims):
    (sentence,) = sentences_of({"": read_manuscript(text, FORMATS["markdown"])})
    uses = [KeyUse("", cited, sentence, offset) for offset, cited in sentence.placed.keys]
    assert [citation.claim for citation in citations_among(uses)] == claims
