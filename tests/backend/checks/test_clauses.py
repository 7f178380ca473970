import pytest

from citecue.checks.citations import citations_among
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
        ("@a asked whether long naps aid recall.", [""]),
        ("Do long naps aid recall [@a]?", [""]),
        ("@a rejected the idea that long naps aid recall.", [""]),
        ("Long naps aid recall [but see @a].", [""]),
        ("The new drug outperforms @a by 12 points of recall.", [""]),
        ("Using the lists of @a, Lee found that long naps aid recall.", [""]),
        ("@a timed long daytime naps, and 12 trials have followed since.", ["Timed long daytime naps."]),
        ("@a timed long naps, and found better recall.", ["Timed long naps, and found better recall."]),
        ("Our data agree with @a, who found that naps aid recall.", ["Naps aid recall."]),
        ("Unlike @a, who timed 30 long naps, we timed 12.", ["Timed 30 long naps."]),
        ("We followed the usual rules for patients [@a], who took 30 long naps.", [""]),
        ("In line with our results, long naps aid recall [@a].", ["Long naps aid recall."]),
        ("In contrast to our small trial, @a timed 300 long naps.", ["Timed 300 long naps."]),
        ("Unlike our baseline, the new model recalls 30 words [@a].", [""]),
        ("We confirm earlier studies showing that long naps aid recall [@a].", ["Long naps aid recall."]),
        ("Our results show that long naps aid recall [@a].", [""]),
        ("We use Napbank, which contains 300 long naps [@a].", ["Napbank contains 300 long naps."]),
        ("Wir prüften 30 lange Listen mit der üblichen Methode [@a].", [""]),
    ],
)
def test_each_citation_has_its_own_clause(text, claims):
    assert claims_of(text, "markdown") == claims


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"\SI{41}{\percent}", "41 %"),
        (r"\qty{100}{\milli\gram\per\kilo\gram}", "100 milligram/kilogram"),
        (r"\SIrange{100}{200}{mg}", "100–200 mg"),
        (r"50 $\mu$g", "50 µg"),
        (r"$5\,\mathrm{mg}$", "5 mg"),
        (r"$>$40 g", ">40 g"),
        (r"$\sim$30\%", "~30%"),
        (r"3$\times10^{4}$ units", "3×10^4 units"),
        (r"$36{,}172$ units", "36,172 units"),
        (r"$x_2$ and 7 g", "and 7 g"),
    ],
)
def test_a_figure_that_is_set_with_markup_is_read_whole(written, read):
    assert claims_of(rf"The rats ate {written} of salt \cite{{a}}.", "latex") == [f"The rats ate {read} of salt."]


def test_a_figure_at_either_end_of_a_clause_stays_in_it():
    text = r"$45\%$ of young rats slept \cite{a}, but old mice woke at rates of $9\%$ \cite{b}."
    assert claims_of(text, "latex") == ["45% of young rats slept.", "Old mice woke at rates of 9%."]


def test_a_note_can_set_a_citation_against_its_sentence():
    assert claims_of(r"Long naps aid recall \citep[but see][]{a}.", "latex") == [""]


def claims_of(text, format):
    (sentence,) = sentences_of({"": read_manuscript(text, FORMATS[format])})
    uses = [KeyUse("", cited, sentence, offset) for offset, cited in sentence.placed.keys]
    return [citation.claim for citation in citations_among(uses)]
