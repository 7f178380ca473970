"""Tests the parts of check and fill that need no trained model, with the fake encoder."""

import pytest

from citecue.api.errors import RequestError
from citecue.api.replies import FindingKind
from citecue.checks import CHECKS
from citecue.checks.cache import Budget, BudgetedCache
from citecue.checks.citation_signals import cited_works
from citecue.checks.models import shipped_check_models
from citecue.checks.review import Finding, Review
from citecue.checks.sentences import encode_sentences, worth_judging
from citecue.checks.weak_match import weak_citations, weak_matches
from citecue.drafts.sentences import sentences_of
from citecue_core.manuscripts.formats import FORMATS
from citecue_core.manuscripts.located import read_manuscript
from citecue_core.models.hub import ENGLISH, MULTILINGUAL, built_in_identity
from citecue_core.text.edits import Edit, edited
from tests.support.fakes import Indexer, engine_of, paper
from tests.support.formats import PLAIN
from tests.support.routes import check, fill
from tests.support.zotero_fixture import ZoteroFolder

PAPERS = [
    paper("okafor2015naps", "Daytime naps improve recall in adults", author="Okafor", year=2015),
    paper("lindqvistCoralBleaching2019", "Marine heat waves bleach coral reefs", author="Lindqvist", year=2019),
    paper("trees", "Street trees cool cities in summer", author="Abe"),
]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return engine_of(tmp_path_factory.mktemp("library"), *PAPERS)


def after_first_fix(text, finding):
    edit = finding["suggestions"][0]["edit"]
    return edited(text, [Edit(edit["start"], edit["end"], edit["text"])])


def test_an_unknown_key_has_its_place_and_the_nearest_keys(engine):
    text = "\ufeffNaps [@trees].\r\n😀 帮助 [@okafor2015nap; @Lindqvist2019; @zzz]"
    reply = check(engine, {"text": text, "format": "markdown"})
    found = [(f["kind"], f["line"], f["column"], f["end_column"], f["key"]) for f in reply["findings"]]
    assert found[0] == ("unknown-key", 2, 8, 21, "okafor2015nap")
    nearest = [[work["citekey"] for work in finding["suggestions"]] for finding in reply["findings"]]
    assert nearest == [["okafor2015naps"], ["lindqvistCoralBleaching2019"], []]
    assert after_first_fix(text, reply["findings"][0]) == text.replace("nap;", "naps;")
    assert (reply["citations"], reply["complete"]) == (4, True)


@pytest.mark.parametrize(
    ("format", "text", "filled"),
    [
        ("markdown", "It is so. [?] showed it.", "It is so. @K showed it."),
        ("markdown", "Abe et al. [?] showed it.", "Abe et al. [@K] showed it."),
        ("typst", "See e.g. [?] and others.", "See e.g. @K and others."),
        ("markdown", "So [see @trees; [?]].", "So [see @trees; @K]."),
        ("markdown", "So [@trees][?].", "So [@trees] [@K]."),
        ("markdown", "So![?]", "So! [@K]"),
        ("typst", "So [?][sic].", "So @K [sic]."),
    ],
)
def test_a_citation_suits_what_is_around_its_mark(engine, format, text, filled):
    (mark,) = fill(engine, {"text": text, "format": format})["marks"]
    assert after_first_fix(text, mark) == filled.replace("K", mark["suggestions"][0]["citekey"])


@pytest.mark.parametrize(
    ("format", "label", "defined"), [("markdown", "[^{}]", "[^{}]:"), ("org", "[fn:{}]", "[fn:{}]")]
)
def test_a_mark_in_a_footnote_that_only_cites_is_for_the_sentence_with_its_label(engine, format, label, defined):
    naps = f"Daytime naps improve recall in adults.{label.format(1)}"
    both = f"Heat waves bleach coral reefs,{label.format(2)} and street trees cool cities in summer{label.format(3)}."
    notes = ["[?]", "See [?].", "[?]", "Marine heat waves bleach the coral of reefs [?]."]
    paragraphs = [f"{naps} {both}", f"So.{label.format(4)}"]
    paragraphs += [f"{defined.format(number)} {note}" for number, note in enumerate(notes, 1)]
    marks = check(engine, {"text": "\r\n\r\n".join(paragraphs), "format": format})["findings"]
    assert [mark["sentence"] for mark in marks] == [naps, both, both, notes[3]]
    coral = "lindqvistCoralBleaching2019"
    assert [mark["suggestions"][0]["citekey"] for mark in marks] == ["okafor2015naps", coral, "trees", coral]


def test_an_encoder_with_no_models_says_so(engine):
    assert check(engine, {"text": "Naps help."})["notices"] == [
        "Only keys, authors and years were checked: "
        "they are trained for the built-in encoders only, and this index uses fake."
    ]


def test_a_project_is_checked_against_its_own_bibliography(engine, tmp_path):
    main, part = tmp_path / "main.tex", tmp_path / "part.tex"
    main.write_text("\\cite{own,item,first}\\input{part}\\input{gone}\\bibliography{a}\\bibitem[A]{item}", "utf-8")
    part.write_text("\n\\cite{trees} \\cite{ownn}", "utf-16")
    (tmp_path / "a.bib").write_text("@misc{own, title={Ours}}", "utf-8")

    def unknown(**request):
        return [(f["file"], f["line"], f["key"]) for f in check(engine, request)["findings"] if f["key"]]

    assert unknown(document=str(main)) == [(str(main), 1, "first"), (str(part), 2, "ownn")]
    assert unknown(document=str(main), includes=False) == [(str(main), 1, "first")]
    assert unknown(document=str(part), text="\\cite{own,typed}") == [(str(part), 1, "typed")]
    assert unknown(document=str(part), unsaved=[{"document": str(tmp_path / "a.bib"), "text": "@misc{ownn,}"}]) == []
    reply = check(engine, {"document": str(part)})
    assert [(work["citekey"], work["id"]) for work in reply["findings"][0]["suggestions"]] == [("own", None)]
    assert reply["notices"][0].endswith("the document will not resolve them: trees.")


def test_a_bibliography_beside_a_document_that_names_none_counts(engine, tmp_path):
    (tmp_path / "a.bib").write_text("@misc{own, title={Ours}}", "utf-8")
    text = "---\nreferences:\n- id: inline\n---\n[@own; @inline]"
    assert check(engine, {"document": str(tmp_path / "new.md"), "text": text})["findings"] == []


def test_a_work_that_zotero_knows_as_retracted_is_reported_under_any_key_and_never_offered(tmp_path):
    zotero = ZoteroFolder(tmp_path / "zotero")
    zotero.execute("CREATE TABLE IF NOT EXISTS retractedItems (itemID INTEGER PRIMARY KEY, data TEXT, flag INT)")
    for flag, (key, title) in enumerate([("bad", "Vaccines cause harm in young children"), ("hidden", "Naps help")]):
        item = zotero.add_item(title, extra=f"Citation Key: {key}")
        zotero.execute("INSERT INTO retractedItems VALUES (?, '{}', ?)", item.row, flag)
    (tmp_path / "a.bib").write_text("@article{mine, title={Vaccines cause harm in young children}}", "utf-8")
    indexer = Indexer(tmp_path, zotero.path)
    indexer.sync()
    text = "So [@bad; @hidden; @mine].\n\nVaccines cause harm [?]."
    findings = check(indexer.engine(), {"document": str(tmp_path / "a.md"), "text": text})["findings"]
    assert [(f["kind"], f["key"]) for f in findings] == [
        ("retracted", "bad"),
        ("retracted", "mine"),
        ("needs-citation", None),
    ]
    assert [work["citekey"] for work in findings[2]["suggestions"]] == ["hidden"]


@pytest.mark.parametrize(
    ("format", "text", "filled"),
    [
        ("markdown", "Street trees cool cities [?].", "Street trees cool cities [@trees]."),
        ("markdown", "So. [?] found that trees cool cities.", "So. @trees found that trees cool cities."),
        ("latex", "Street trees cool cities~[?].", "Street trees cool cities~\\cite{trees}."),
        ("latex", "Street trees cool cities \\citep{?}.", "Street trees cool cities \\citep{trees}."),
        ("latex", "\\autocite{a}.\n\nTrees cool cities [?].", "\\autocite{a}.\n\nTrees cool cities \\autocite{trees}."),
        ("latex", "\\citep{a}.\n\n[?] saw trees cool cities.", "\\citep{a}.\n\n\\citet{trees} saw trees cool cities."),
        ("typst", "Street trees cool cities[?]的", "Street trees cool cities @trees 的"),
        ("typst", "[?] saw trees cool cities.", '#cite(<trees>, form: "prose") saw trees cool cities.'),
    ],
)
def test_a_mark_is_filled_in_the_manner_of_its_document(engine, format, text, filled):
    (mark,) = fill(engine, {"text": text, "format": format})["marks"]
    assert after_first_fix(text, mark) == filled


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({}, "needs “text”"),
        ({"document": "paper.md"}, "absolute path"),
        ({"text": "", "thorough": "yes"}, "true or false"),
        ({"text": "", "format": "word"}, "one of plain"),
    ],
)
def test_a_bad_request_is_named(engine, request_, message):
    with pytest.raises(RequestError, match=message):
        check(engine, request_)


def test_work_that_runs_out_of_time_goes_on_at_the_next_request():
    cache, computed = BudgetedCache(size=1, batch=2), []

    def upper(keys):
        computed.extend(keys)
        return [key.upper() for key in keys]

    progress = []
    for _ in range(3):
        found = cache.values("abcde", upper, budget := Budget(deadline=0))
        progress.append((budget.done, budget.is_finished))
    assert progress == [(2, False), (4, False), (5, True)]
    assert ("".join(found.values()), "".join(computed)) == ("ABCDE", "abcde")


def test_a_later_step_does_not_hide_an_unfinished_one():
    cache, budget = BudgetedCache(size=9), Budget(deadline=0)
    for keys in ("abc", "a"):
        cache.values(keys, lambda batch: batch, budget)
    assert (budget.done, budget.total) == (1, 3)


def test_a_check_needs_only_its_line_in_the_table(engine, monkeypatch):
    def shouting(review):
        loud = (sentence for sentence in review.draft.sentences if sentence.text.isupper())
        return (Finding.at_sentence(FindingKind.WEAK_MATCH, "Too loud.", sentence) for sentence in loud)

    monkeypatch.setattr("citecue.features.check.check.CHECKS", (*CHECKS, shouting))
    text = "STREET TREES COOL CITIES. Naps help [@zzz]."
    loud, unknown = check(engine, {"text": text, "format": "markdown"})["findings"]
    assert (loud["message"], unknown["kind"]) == ("Too loud.", "unknown-key")
    assert after_first_fix(text, loud) == text.replace("CITIES", "CITIES [@trees]")


def test_only_an_edited_sentence_is_encoded_again(engine, monkeypatch):
    encoder, encoded = engine.embed.encoder, []
    queries = encoder.queries
    monkeypatch.setattr(encoder, "queries", lambda texts: encoded.extend(texts) or queries(texts))
    for last in ("one", "two"):
        encoded.clear()
        text = f"This first sentence stays as it is. This second sentence ends in {last}."
        encode_sentences(
            engine.catalogue, encoder, worth_judging(sentences_of({"": read_manuscript(text, PLAIN)})), Budget()
        )
    assert encoded == ["This second sentence ends in two."]


@pytest.mark.parametrize(
    ("full_text", "weak"),
    [
        ("It was hot.", ["trees"]),
        ("Marine heat waves bleach coral reefs, we note in passing.", []),
        ("It was a marine site.\n\nWaves of heat came.\n\nWe saw coral.\n\nReefs are near.", []),
    ],
)
def test_a_passage_of_the_full_text_vouches_for_a_citation(tmp_path, full_text, weak):
    (tmp_path / "trees.txt").write_text(full_text, "utf-8")
    engine = engine_of(tmp_path, *PAPERS[:2], PAPERS[2] | {"file": "trees.txt"})
    catalogue, manuscript = engine.catalogue, read_manuscript("Marine heat waves bleach coral reefs [@trees].", PLAIN)
    encoded = encode_sentences(catalogue, engine.embed.encoder, worth_judging(sentences_of({"": manuscript})), Budget())
    model = shipped_check_models(built_in_identity(ENGLISH)).support
    found = weak_citations(
        catalogue, encoded, cited_works(encoded, catalogue.works.row), model, catalogue.citation_index()
    )
    assert [citation.key.key for citation in found] == weak


@pytest.mark.parametrize(
    ("around", "weak"), [("", ["trees"]), (" Street trees cool cities in summer, as everyone knows.", [])]
)
def test_in_a_small_library_a_title_must_be_far_from_the_text_around(engine, monkeypatch, around, weak):
    monkeypatch.setattr(Review, "models", shipped_check_models(built_in_identity(ENGLISH)))
    monkeypatch.setattr("citecue.features.check.check.CHECKS", [weak_matches])
    text = f"Marine heat waves bleach coral reefs [@trees].\n\n{around}"
    findings = check(engine, {"text": text, "format": "markdown"})["findings"]
    assert [finding["key"] for finding in findings] == weak
    assert all(finding["message"].startswith("Going by its title alone, “Street trees") for finding in findings)


@pytest.mark.parametrize(
    ("name", "format", "text"),
    [
        (
            "a.tex",
            "latex",
            "\\begin{abstract}Aside.\n\nAside.\\end{abstract}Body.\\begin{table}\\caption{Aside.}\\end{table}",
        ),
        ("abstract.tex", "latex", "Aside.\n\n\\section{Introduction}\n\nBody."),
        ("a.md", "markdown", "# References\n\nAside.\n\n# Appendix\n\n![Aside.](a.png)\n\nBody."),
        ("a.typ", "typst", "#show: f.with(abstract: [Aside.])\nBody.\n#figure(x, caption: [Aside.])"),
    ],
)
def test_abstracts_and_captions_are_asides(name, format, text):
    sentences = sentences_of({name: read_manuscript(text, FORMATS[format])})
    assert {(sentence.text, sentence.is_aside) for sentence in sentences if sentence.text.endswith(".")} == {
        ("Aside.", True),
        ("Body.", False),
    }


def test_both_built_in_encoders_have_models_for_the_same_signals():
    english, multilingual = (shipped_check_models(built_in_identity(name)) for name in (ENGLISH, MULTILINGUAL))
    assert (english.claim.signals, english.support.signals) == (
        multilingual.claim.signals,
        multilingual.support.signals,
    )
    assert english.lexical.states.shape == multilingual.lexical.states.shape
    assert (english.lexical.states != multilingual.lexical.states).any()
