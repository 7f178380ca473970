"""Makes the parts of replies that the clients' tests put in place of the server's own."""

DOI = "10.5555/Drift_<1>"
MARKUP = "<img src=x onerror=alert(1)>"


def citing_sentence(text, page):
    link = f"zotero://open-pdf/library/items/ABCD2345?page={page}"
    source = {"kind": "citation", "source": "as cited by Elm 2020", "page": page, "link": link}
    return {"text": text, "marked": None, "verbatim": True, "move": None, "corrected": False} | source


def missing_work(title="Larval drift along open coasts", doi=DOI, cited_by=("he2016deep",)):
    return {
        "id": title,
        "title": title,
        "authors": ["Dogwood, D."],
        "year": 1999,
        "doi": doi,
        "cited_by": list(cited_by),
        "reference": f"Dogwood, D. (1999). {title}. Ocean Notes, 2, 5-17.",
        "evidence": [citing_sentence(f"Currents carry larvae {miles} miles [3].", miles) for miles in (4, 5, 6)],
    }
