"""Makes a folder of small PDFs that look like papers, and indexes it with the fake encoder."""

from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from tests.support.fakes import Indexer
from tests.support.pdf_fixture import stream, write_objects

OTTERS = "Otters Shelter Young Kelp Along Northern Coasts"
TIDES = "Spring Tides Stir the Silt of Shallow Estuaries"
FERNS = "Ferns Recolonise Burnt Slopes Within a Decade"


def write_paper(path, title, author="Ada Birch", body="We watched the shore through nine winters.", references=()):
    """Writes a page with a large title, an author, and some prose."""
    lines = [(18, title), (12, author), (10, ""), (10, "Abstract"), *[(10, f"{title}. {body}")] * 8]
    lines += [(12, "References"), *((10, entry) for entry in references)] if references else []
    shown = " ".join(f"/F {size} Tf ({text}) Tj 0 -{size + 10} Td" for size, text in lines)
    return _write_page(path, f"BT 60 720 Td {shown} ET")


def write_scan(path, picture: bytes):
    """Writes a page that is one image, with a grey pixel for each byte."""
    image = stream(
        picture, f"/Subtype /Image /Width {len(picture)} /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8"
    )
    return _write_page(path, "612 0 0 792 0 0 cm /I Do", image)


def highlight(path):
    """Adds a highlight, and writes the whole file anew, as some readers do."""
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as document:
        page = document[0]
        annotation = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT)
        raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(60, 740, 300, 715))
        raw.FPDFPage_CloseAnnot(annotation)
        document.save(path)


class PdfFolder(Indexer):
    """Holds a folder named Papers, and the home that it is indexed into."""

    def __init__(self, tmp_path):
        super().__init__(tmp_path, tmp_path / "Papers")
        self.library.mkdir()

    def __truediv__(self, name):
        return self.library / name

    def names(self):
        """Syncs, and returns the id and the citekey of each item by its title."""
        self.sync()
        return {title: (item.id, item.citekey) for title, item in self.by_title().items()}


def _write_page(path, content, image=b"null"):
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    page = f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F {font} >>"
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>"]
    return write_objects(
        path, [*objects, f"{page} /XObject << /I 5 0 R >> >> >>".encode(), stream(content.encode()), image]
    )
