"""Tests which marks are filled without a look, and what each mark is asked with."""

from base64 import b64encode
from dataclasses import replace

import numpy as np
import pytest

from citecue.api.errors import RequestError
from citecue.api.requests import DEFAULT_MIN_CONFIDENCE
from citecue.engine import load_engine
from citecue.features.check.confident import FirstSuggestion, Thresholds, reasons_to_leave
from citecue.features.check.objections import backing, objection
from citecue.ranking.combiner import Combiner
from citecue.ranking.context import context_at
from citecue.ranking.rank import MOST_WHEN_NOTHING_FITS
from citecue_core.home import Home
from tests.support.fakes import engine_of, paper
from tests.support.formats import MARKDOWN
from tests.support.office_fixture import docx, odt, paragraph
from tests.support.routes import check, complete, fill, suggest


def by(*surnames):
    return {"author": [{"family": surname} for surname in surnames]}


NAPS = "Daytime naps improve recall in adults"
CORAL = "Marine heat waves bleach coral reefs"
PAPERS = [
    paper("naps", NAPS, "Adults who took naps under Dormia had better recall.", year=2015)
    | by("Okafor", "Berg", "van der Linde"),
    paper("coral", CORAL, author="Lindqvist", year=2019),
    paper("rent", "Rent control and housing supply", "Rent control had no effect on housing supply.", author="Abe"),
    paper("chinese", "午睡改善记忆", author="王小明"),
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return engine_of(tmp_path_factory.mktemp("library"), *PAPERS)


@pytest.fixture(scope="module")
def sample(sample_home):
    return load_engine(Home(sample_home))


def against(engine, key, text):
    return objection(engine.catalogue, context_at(*text.split("§"), MARKDOWN), engine.catalogue.works.row(key), [])


NAMING = [
    "{} (2015) timed naps §.",
    "{} (2015, p. 3) timed naps §.",
    "Naps aid recall ({}, 2015) §.",
    "{} et al. § timed naps.",
    "Naps aid recall, as in {} et al. §.",
    "However, {} and Berg showed that naps aid recall §.",
    "{} & Berg timed naps §.",
    "{} and her colleagues timed naps §.",
    "According to {}, naps aid recall §.",
    "Naps aid recall §, according to C. J. {}.",
    "Following {}, we timed naps §.",
    "{}'s naps aided recall §.",
    "In {}’s view, naps aid recall §.",
    "{} argues that naps aid recall §.",
    "{}, in a small trial, found that naps aid recall §.",
    "{} has recently shown that naps aid recall §.",
    "{} § timed naps.",
    "Naps aid recall, as pointed out by Chidi {} §.",
    "Abe [@rent] timed rents, and {} timed naps §.",
    "{} found that naps aid recall §, but Abe found none [@rent].",
    "{} et al. found that naps aid recall [@x] and that Dormia helped §.",
    "{} (2015) timed naps under Dormia §.",
    "{} combined naps and rest, and Dormia helped §.",
    "{} combines naps and rest §.",
    "In {}, naps aid recall §.",
    "The method of {} times naps §.",
    "Laut {} hilft der Schlaf dem Gedächtnis §.",
    "{}等人发现午睡有益§。",
    "Who | What | Source\n-|-|-\n{} (2015) | naps | §",
]


@pytest.mark.parametrize("sentence", NAMING)
def test_a_named_author_rules_out_the_works_of_others(engine, sentence):
    assert against(engine, "naps", sentence.format("Okafor")) is None
    for other in ("Lindqvist", "Kambhatla", "O'Brien", "Łukasz-Müller"):  # Not all of them are in the library.
        assert f"names {other}" in against(engine, "naps", sentence.format(other))


@pytest.mark.parametrize(
    ("key", "sentence", "is_left"),
    [
        ("naps", "Okafor (2016) timed naps §.", True),
        ("naps", "Berg et al. timed naps §.", True),
        ("naps", "Okafor and Abe timed naps §.", True),
        ("naps", "He et al. timed naps §.", True),
        ("naps", "Van der Linde and colleagues timed naps §.", False),
        ("naps", "Unlike Abe et al. [@rent], we timed naps §.", False),
        ("naps", "Research found that naps aid recall §.", False),
        ("naps", "Adults reported better recall after naps §.", False),
        ("naps", "Dormia improved recall §.", False),
        ("naps", "Naps aid recall in Alzheimer's disease §.", False),
        ("naps", "In 2015, naps aided recall §.", False),
        ("chinese", "例如王小明等人发现午睡改善记忆§。", False),
        ("chinese", "例如李华等发现午睡改善记忆§。", True),
        ("naps", "Caffeine improves recall in adults §.", True),
        ("naps", "Recent studies show that naps improve recall §.", False),
        ("naps", "Daytime naps impair recall in adults §.", True),
        ("naps", "Daytime naps do not improve recall in adults §.", True),
        ("rent", "Rent control reduces housing supply §.", True),
        ("rent", "Rent control does not reduce housing supply §.", False),
        ("coral", "Marine heat waves do not spare coral reefs §.", False),
    ],
)
def test_what_a_sentence_says_against_a_work(engine, key, sentence, is_left):
    assert bool(against(engine, key, sentence)) == is_left


def test_a_work_that_only_cites_the_named_author_is_not_theirs(engine):
    context, row = context_at("Kambhatla used naps", ".", MARKDOWN), engine.catalogue.works.row("naps")
    assert "names Kambhatla" in objection(engine.catalogue, context, row, ["Kambhatla (2004) used naps."])


def test_backing_counts_the_works_own_words_its_authors_and_its_evidence(engine):
    def share(text, *quotes):
        return backing(engine.catalogue, context_at(text, "", MARKDOWN), engine.catalogue.works.row("naps"), quotes)

    assert share("Corals bleach [@coral], but see Okafor (2015) on naps") == 1
    assert share("Es hilft der Schlaf [@coral] oder nicht", "Sein oder nicht sein") == 0
    assert share("Siestas aid recall", "Siestas aid memory.") == 1 > share("Siestas aid recall") > share("Siestas") == 0


def proposal(sentence, id, confidence=0.98, backing=0.5, fits=True, **more):
    return FirstSuggestion(id, confidence, fits, sentence, backing, **more)


def test_each_mark_that_is_left_has_its_reason():
    cases = [
        (proposal("A", "a"), None),
        (proposal("A", "a"), "already taken"),
        (proposal("B", "b", 0.849, 1), "of 84%, and 85% is needed"),
        (proposal("C", "c", None), "no confidence"),
        (proposal("D", "d", fits=False), "Nothing in your library"),
        (proposal("E", "e", objection="It names Abe."), "It names Abe."),
        (proposal("F", "f", obstacle="It is in a box."), "It is in a box."),
        (proposal("G", "g", 0.96), "needs a confidence of 97%, and has 96%"),
        (proposal("H", "h", 1, 0.2), "only 20% of the claim's key words"),
        (FirstSuggestion(None, None, False, "I", 0), "no work"),
        *((proposal(sentence, "everywhere"), "first for 4 sentences") for sentence in "JKL"),
        (proposal("M", "everywhere", 0.85, 0.7), None),
    ]
    for (_, expected), reason in zip(cases, reasons_to_leave([one for one, _ in cases], Thresholds()), strict=True):
        assert reason is None if expected is None else expected in reason


def test_a_higher_minimum_fills_no_more_and_nothing_under_it():
    proposals = [proposal(n, f"work {n}", n % 21 / 20, n // 21 / 10) for n in range(21 * 11)]
    filled = set(range(len(proposals)))
    for least in (0, 0.3, 0.7, DEFAULT_MIN_CONFIDENCE, 0.95, 1):
        now = {n for n, reason in enumerate(reasons_to_leave(proposals, Thresholds.at(least))) if not reason}
        assert now < filled if least else now == filled
        assert min(proposals[n].confidence for n in now) == least
        filled = now
    assert Thresholds.at(DEFAULT_MIN_CONFIDENCE) == Thresholds()


@pytest.mark.parametrize("least", [-0.1, 2, "0.5", True, float("nan")])
def test_a_bad_minimum_is_refused(engine, least):
    with pytest.raises(RequestError, match="from 0 to 1"):
        fill(engine, {"text": "Naps [?].", "min_confidence": least})


def test_plain_matches_are_filled_and_no_minimum_overrules_a_name(sample):
    text = "Smoking causes lung cancer [?].\n\nKambhatla (2004) found that smoking causes lung cancer [?]."
    for request in ({}, {"min_confidence": 0}):
        plain, named = fill(sample, {"text": text, "format": "markdown"} | request)["marks"]
        assert (plain["confident"], plain["reason"], plain["sentence"]) == (True, None, text.split("\n")[0])
        assert plain["suggestions"][0]["evidence"]
        assert (named["confident"], "no work of 2004 by Kambhatla" in named["reason"]) == (False, True)
    assert not fill(sample, {"text": text, "min_confidence": 1})["marks"][0]["confident"]


def test_no_work_is_confident_where_nothing_fits(sample, monkeypatch):
    monkeypatch.setattr(Combiner, "fit_probability", lambda *_: 0.49)
    # A new catalogue remembers nothing.
    sample = replace(sample, catalogue=load_engine(sample.home, previous=sample).catalogue)
    asked = {"before": "Smoking causes lung cancer"}
    replies = [suggest(sample, asked), complete(sample, asked | {"typed": "doll"})]
    [mark] = fill(sample, {"text": "Smoking causes lung cancer [?].", "min_confidence": 0})["marks"]
    assert [*(reply["nothing_fits"] for reply in replies), not mark["confident"]] == [True] * 3
    best = [reply["suggestions"][0]["confidence"] for reply in (*replies, mark)]
    np.testing.assert_allclose(best, MOST_WHEN_NOTHING_FITS)


def upload(data, name):
    return {"content": b64encode(data).decode(), "name": name}


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return upload(docx("<w:tbl>", *(f"<w:tr>{row}</w:tr>" for row in cells), "</w:tbl>"), "a.docx")


def writer_table(rows):
    cells = ("".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in row) for row in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    return upload(odt(f"<table:table>{body}</table:table>"), "a.odt")


def markdown_table(rows):
    return {"text": "a|b|c\n-|-|-\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows), "format": "markdown"}


def latex_table(rows):
    body = " \\\\\n".join(map(" & ".join, rows))
    return {"text": f"\\begin{{tabular}}{{lll}}\n{body}\n\\end{{tabular}}", "format": "latex"}


def typst_table(rows):
    return {"text": f"#table(columns: 3, {', '.join(f'[{cell}]' for row in rows for cell in row)})", "format": "typst"}


@pytest.mark.parametrize("table", [word_table, writer_table, markdown_table, latex_table, typst_table])
@pytest.mark.parametrize("column", range(3))
def test_each_mark_of_a_table_gets_its_own_rows_work(engine, table, column):
    rows = [[f"{claim}.", "12"] for claim in (NAPS, CORAL)]
    request = table([[*row[:column], "[?]", *row[column:]] for row in rows])
    for found in (fill(engine, request)["marks"], check(engine, request)["findings"]):
        assert [(mark["sentence"], mark["suggestions"][0]["citekey"]) for mark in found] == [
            (f"{NAPS}. | 12", "naps"),
            (f"{CORAL}. | 12", "coral"),
        ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda texts: upload(docx(*map(paragraph, texts)), "a.docx"),
        lambda texts: upload(odt(*texts), "a.odt"),
        *(lambda texts, f=f: {"text": "\n\n".join(texts), "format": f} for f in ("markdown", "latex", "typst")),
    ],
)
def test_a_mark_under_a_quotation_is_for_it_and_for_no_other_files(engine, saved):
    for quotation, key in ((f"“{NAPS}.”", "naps"), (f"“{CORAL}.”", "coral")):
        [mark] = fill(engine, saved(["It begins.", quotation, "[?]", "It ends."]))["marks"]
        assert (mark["sentence"], mark["suggestions"][0]["citekey"]) == (quotation, key)


def test_a_mark_that_opens_a_file_takes_nothing_from_the_file_before(engine, tmp_path):
    (tmp_path / "main.tex").write_text(f"{NAPS}.\n\n\\input{{part}}", "utf-8")
    (tmp_path / "part.tex").write_text("[?]", "utf-8")
    [mark] = fill(engine, {"document": str(tmp_path / "main.tex")})["marks"]
    assert (mark["sentence"], mark["suggestions"][0]["fits"]) == ("[?]", False)


def test_an_answer_is_kept_until_the_text_around_it_or_a_citation_changes(engine, monkeypatch):
    encoder, asked = engine.embed.encoder, []
    queries = encoder.queries
    monkeypatch.setattr(encoder, "queries", lambda texts: asked.append(texts) or queries(texts))
    counts = []
    for far, near in (("One.", "Near."), ("Two.", "Near."), ("Two [@naps].", "Near."), ("Two [@naps].", "Nearer.")):
        fill(engine, {"text": f"{far}\n\n{near}\n\nIt is so, we hold [?].", "format": "markdown"})
        counts.append(len(asked))
    assert counts == [1, 1, 2, 3]
