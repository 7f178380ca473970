"""Builds a small Zotero library with a review table of one collection."""

from tests.support.fakes import Indexer
from tests.support.pdf_fixture import write_pdf
from tests.support.routes import ask
from tests.support.zotero_fixture import ZoteroFolder

SIZE = "sample size"
OWLS = "We recruited 42 participants who kept owls."
FINDING = "We found that owls slept longer in winter."
NAPS = "A total of 120 patients were enrolled in the trial."
IN_PDF = "We enrolled 310 children from nine schools."


class Reviewed:
    def __init__(self, folder):
        self.zotero = zotero = ZoteroFolder(folder / "Zotero")
        self.shelf = zotero.add_collection("Sleep")
        self.owls = self.add("owls", "How long do owls sleep", "Alder", f"{OWLS} {FINDING}", DOI="10.1145/329.333")
        self.naps = self.add("naps", "Naps cure colds", "Birch", f"Colds are common. {NAPS}")
        self.bare = self.add("bare", "Bedtime at school", "Cedar")
        self.lava = self.add("lava", "Basalt flows", "Dogwood", "Lava cools slowly under ash.", collections=[])
        self.indexer = Indexer(folder, zotero.path)
        self.sync()
        search = {"filter": {"collections": ["sleep"]}}
        self.id = ask("createReview", self.engine, {"search": search, "questions": [SIZE]})["id"]

    def add(self, citekey, title, author, abstract=None, **fields):
        fields = {"collections": [self.shelf], "date": "2020", "extra": f"Citation Key: {citekey}"} | fields
        return self.zotero.add_item(title, authors=[f"{author}, A."], abstractNote=abstract, **fields)

    def attach(self, item, *pages):
        attachment = self.zotero.attach(item)
        write_pdf(self.zotero.path / "storage" / attachment / "paper.pdf", *pages)
        return attachment

    def retract(self, item):
        self.zotero.execute("CREATE TABLE retractedItems (itemID INTEGER PRIMARY KEY, data TEXT, flag INT DEFAULT 0)")
        self.zotero.execute("INSERT INTO retractedItems VALUES (?, '{}', 0)", item.row)

    def sync(self):
        self.indexer.sync()
        self.engine = self.indexer.engine()

    def ask(self, route, **fields):
        return ask(route, self.engine, {"review": self.id} | fields)

    def read(self):
        return self.ask("review", seconds=60)

    def change(self, item, to, text="", column=SIZE, **fields):
        return self.ask("changeCell", item=item, column=column, to=to, text=text, **fields)

    def texts(self, column=0):
        """Returns what each row shows in a column, by citekey."""
        cells = {row["citekey"]: row["cells"][column] for row in self.read()["rows"]}
        return {key: cell["quote"]["text"] if cell["quote"] else cell["text"] for key, cell in cells.items()}
