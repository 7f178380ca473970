import pytest

from citecue_indexer.pdf.extract.reader import PdfReader
from citecue_indexer.pdf.page_labels import page_labels
from tests.support.pdf_fixture import write_pdf

BODY = "\n".join(["Nothing in this line is a number."] * 9)


def pages(*margins):
    return [f"{BODY}\n{margin}" for margin in margins]


@pytest.mark.parametrize(
    ("margins", "expected"),
    [
        (["213", "214", "215"], "213 214 215"),
        (["Marine Letters 8 (2014)", "21 Birch", "Kelp 22", "23 Birch", "Kelp 24"], "20 21 22 23 24"),
        (["A cover sheet", "Page 1 of 3", "Page 2 of 3", "Page 3 of 3"], " 1 2 3"),
        (["101", "102", "A plate", "104"], "101 102 103 104"),
        (["ii", "iii", "iv", "1", "2", "3"], "ii iii iv 1 2 3"),
    ],
)
def test_numbers_that_rise_with_the_pages_are_their_labels(margins, expected):
    assert page_labels(pages(*margins), []) == tuple(expected.split(" "))


@pytest.mark.parametrize(
    "margins",
    [
        ["1", "2", "3"],
        ["2014", "2014", "2014"],
        ["Table 4", "Table 5", "Table 6"],
        ["4 Method", "5 Results", "6 Discussion"],
        ["0.71", "0.72", "0.73"],
        ["17", "18", "", "", "", "", "", ""],
        ["213"],
    ],
)
def test_other_numbers_are_no_labels(margins):
    assert page_labels(pages(*margins), []) == ()


def test_declared_labels_are_taken_unless_the_pages_contradict_them():
    assert page_labels(pages("", ""), ["41.1", "41.2"]) == ("41.1", "41.2")
    assert page_labels(pages("75", "76"), ["1", "2"]) == ("75", "76")
    assert page_labels(pages("", ""), ["scan_001.tif", "\x1b[2J"]) == ()


def test_the_labels_that_a_file_declares_are_read(tmp_path):
    path = write_pdf(tmp_path / "book.pdf", "Preface", "Text")
    labels = b"/Type /Catalog /PageLabels << /Nums [0 << /S /r /St 4 >> 1 << /S /D /St 213 >>] >>"
    path.write_bytes(path.read_bytes().replace(b"/Type /Catalog", labels))
    with PdfReader() as reader:
        assert reader.declared_labels(path) == ["iv", "213"]
