"""Declares each route once. The server, the client, the in-process caller and docs/openapi.yaml all follow this."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from citecue.api import replies, requests
from citecue.api.limits import LARGEST_REQUEST_BYTES, LARGEST_WITH_FILE
from citecue.api.records import Reply, Request

RequestT = TypeVar("RequestT", bound=Request)
ReplyT = TypeVar("ReplyT", bound=Reply)


@dataclass(frozen=True, eq=False)
class Route(Generic[RequestT, ReplyT]):
    name: str  # OpenAPI calls it the operationId.
    method: Literal["GET", "POST"]
    path: str  # A name in braces stands for that field of the request.
    request: type[RequestT]
    reply: type[ReplyT]
    summary: str
    status: int = 200
    largest_body: int = LARGEST_REQUEST_BYTES
    in_headers: bool = False  # The request's fields come as headers, and not as a query or a body.
    internal: bool = False  # Only the web page uses it, so it may change.

    @property
    def needs_token(self) -> bool:
        return needs_token(self.path)

    @property
    def has_body(self) -> bool:
        return self.method == "POST" and not self.in_headers

    @property
    def path_fields(self) -> list[str]:
        return [name for name in self.request.__struct_fields__ if f"{{{name}}}" in self.path]


def needs_token(path: str) -> bool:
    return path.startswith("/v1")


# fmt: off
HELLO = Route("hello", "GET", "/hello", requests.HelloRequest, replies.Proof,
    "Proves that this port belongs to the server that wrote server.json.")
STATUS = Route("status", "GET", "/v1/status", requests.Nothing, replies.Status,
    "Tells what is indexed, and what is under way.")
SYNC = Route("sync", "POST", "/v1/sync", requests.Nothing, replies.Status,
    "Reads the library again. The state is `indexing` until the new scan is loaded.", status=202)
PAUSE = Route("pause", "POST", "/v1/pause", requests.PauseRequest, replies.Status,
    "Stops or resumes indexing, whose work is kept. A restart of the server also resumes it.")
INVITATIONS = Route("invitations", "POST", "/v1/invitations", requests.InvitationRequest, replies.Invitation,
    "Returns a link to the web page that works once.")

SUGGEST = Route("suggest", "POST", "/v1/suggest", requests.SuggestRequest, replies.Suggestions,
    "Suggests what to cite at the cursor. Works that are already in the citation there are left out.")
COMPLETE = Route("complete", "POST", "/v1/complete", requests.CompleteRequest, replies.Suggestions,
    "Suggests among the works that match what was typed. The confidence is that before narrowing.")
CHECK = Route("check", "POST", "/v1/check", requests.CheckRequest, replies.Findings,
    "Audits the citations of a manuscript.", largest_body=LARGEST_WITH_FILE)
DISMISS = Route("dismiss", "POST", "/v1/dismiss", requests.DismissRequest, replies.Done,
    "Dismisses findings of `check`, or restores them. The choice is kept.")
FILL = Route("fill", "POST", "/v1/fill", requests.FillRequest, replies.Marks,
    "Suggests works for each `[?]` mark. It writes nothing.", largest_body=LARGEST_WITH_FILE)
CITE = Route("cite", "POST", "/v1/cite", requests.CiteRequest, replies.Citation,
    "Returns the edit that cites works at the cursor, and for a word processor the live citation. It writes nothing.")
FIELD = Route("field", "POST", "/v1/field", requests.FieldRequest, replies.Field,
    "Returns a live Zotero citation, for a word processor.")
COPY = Route("copy", "POST", "/v1/copy", requests.CopyRequest, replies.Copy,
    "Returns a copy of a .docx or .odt, with live citations in place of marks.", largest_body=LARGEST_WITH_FILE)
IDENTIFY = Route("identify", "POST", "/v1/identify", requests.IdentifyRequest, replies.Identities,
    "Tells which works a bibliography's entries are, or a draft's keys mean.")

SEARCH = Route("search", "POST", "/v1/search", requests.SearchRequest, replies.SearchResults,
    "Finds sentences of abstracts and full texts, grouped by paper.")
TABLE = Route("table", "POST", "/v1/table", requests.TableRequest, replies.Table,
    "Returns the evidence table of a search.")
SIMILAR = Route("similar", "POST", "/v1/similar", requests.SimilarRequest, replies.SimilarWorks,
    "Finds works that are like an item, or that bear on a passage as a whole.")
MISSING = Route("missing", "POST", "/v1/missing", requests.MissingRequest, replies.MissingWorks,
    "Lists the works that the library's papers cite most, and that the library lacks.")
ITEMS = Route("items", "GET", "/v1/items", requests.ItemsRequest, replies.Items,
    "Lists the library's items, by citekey.")
ITEM = Route("item", "GET", "/v1/items/{reference}", requests.ItemRequest, replies.WholeItem,
    "Returns one item, with its abstract and its place in the citation graph.")
COLLECTIONS = Route("collections", "GET", "/v1/collections", requests.Nothing, replies.Collections,
    "Lists the collections and libraries.")
ABSTRACTS = Route("abstracts", "POST", "/v1/abstracts", requests.AbstractsRequest, replies.Abstracts,
    "Returns the sentences of many abstracts.")
FILE = Route("file", "POST", "/v1/file", requests.FileRequest, replies.Proposals,
    "Proposes collections for unfiled items. It files nothing.")
MOVES = Route("moves", "POST", "/v1/moves", requests.MovesRequest, replies.Moves,
    "Tags any text by move.")
CORRECTIONS = Route("corrections", "POST", "/v1/corrections", requests.CorrectionRequest, replies.CorrectedItem,
    "Corrects a sentence's move, and returns the item as it now reads.")
GUESSES = Route("guesses", "POST", "/v1/guesses", requests.GuessesRequest, replies.Guesses,
    "Lists the records that were guessed from PDFs, and are not confirmed.")
RECORD = Route("record", "POST", "/v1/record", requests.RecordRequest, replies.WholeItem,
    "Corrects or confirms a PDF's record, and returns the item as it now reads. The choice is kept.")
DUPLICATES = Route("duplicates", "POST", "/v1/duplicates", requests.DuplicatesRequest, replies.Duplicates,
    "Lists the records that are merged into one work, and the look-alikes that are kept apart.")
SPLIT = Route("split", "POST", "/v1/split", requests.SplitRequest, replies.Duplicates,
    "Takes each record out of its work. The choice is kept.")
JOIN = Route("join", "POST", "/v1/join", requests.JoinRequest, replies.Duplicates,
    "Makes the records one work. The choice is kept.")

REVIEWS = Route("reviews", "GET", "/v1/reviews", requests.Nothing, replies.Reviews,
    "Lists the saved review tables.")
CREATE_REVIEW = Route("createReview", "POST", "/v1/create-review", requests.CreateReviewRequest, replies.Review,
    "Saves a new review table of a search, a collection or chosen papers.")
REVIEW = Route("review", "POST", "/v1/review", requests.ReviewRequest, replies.WholeReview,
    "Returns a review table with its rows, as the library now is.")
CHANGE_REVIEW = Route("changeReview", "POST", "/v1/change-review", requests.ChangeReviewRequest, replies.Review,
    "Renames a review table, adds columns, or includes and excludes papers.")
CHANGE_COLUMN = Route("changeColumn", "POST", "/v1/change-column", requests.ChangeColumnRequest, replies.Review,
    "Renames, moves or removes a column of a review table.")
CELL_SENTENCES = Route("cellSentences", "POST", "/v1/cell-sentences", requests.CellSentencesRequest,
    replies.CellSentences, "Lists sentences of a paper that the user could pick for a cell.")
CHANGE_CELL = Route("changeCell", "POST", "/v1/change-cell", requests.ChangeCellRequest, replies.ReviewCell,
    "Picks a cell's sentence, gives it the user's own words, or makes it automatic again. The choice is kept.")
EXPORT_REVIEW = Route("exportReview", "POST", "/v1/export-review", requests.ExportReviewRequest, replies.ExportedReview,
    "Returns a review table as .xlsx, CSV, Markdown or the HTML of a Zotero note. It writes nothing.")
DELETE_REVIEW = Route("deleteReview", "POST", "/v1/delete-review", requests.DeleteReviewRequest, replies.Done,
    "Deletes a review table, with the user's own cells.")

SESSION = Route("session", "POST", "/session", requests.SessionRequest, replies.Session,
    "Trades an invitation's code for the token.", in_headers=True, internal=True)
PAGE_SECRET = Route("pageSecret", "GET", "/v1/page-secret", requests.Nothing, replies.PageSecret,
    "Returns the home's secret, which the page holds in memory only.", internal=True)
PDF_LINK = Route("pdfLink", "POST", "/v1/pdf-link", requests.PdfLinkRequest, replies.PdfLink,
    "Trades a quote's file: link, which a web page may not follow, for one on this server.", internal=True)
DRAFTS = Route("drafts", "GET", "/v1/drafts", requests.Nothing, replies.Drafts,
    "Lists the writing pad's drafts, with the one saved last first.", internal=True)
DRAFT = Route("draft", "GET", "/v1/drafts/{id}", requests.DraftRequest, replies.WholeDraft,
    "Returns one draft, with its text.", internal=True)
SAVE_DRAFT = Route("saveDraft", "POST", "/v1/save-draft", requests.SaveDraftRequest, replies.Draft,
    "Saves a draft. If another tab has changed it, both texts are kept, and the reply has a new id.", internal=True)
IMPORT_DRAFT = Route("importDraft", "POST", "/v1/import-draft", requests.ImportDraftRequest, replies.WholeDraft,
    "Makes a new draft of a text file.", internal=True)
DELETE_DRAFT = Route("deleteDraft", "POST", "/v1/delete-draft", requests.DeleteDraftRequest, replies.Done,
    "Deletes a draft, unless it has changed since that revision.", internal=True)
CHECK_FILES = Route("checkFiles", "POST", "/v1/check-files", requests.CheckFilesRequest, replies.CheckReport,
    "Checks a manuscript as the command does, and words the outcome.", largest_body=LARGEST_WITH_FILE, internal=True)
SETTINGS = Route("settings", "GET", "/v1/settings", requests.Nothing, replies.Settings,
    "Returns the settings, and what there is to choose from.", internal=True)
CHANGE_SETTING = Route("changeSetting", "POST", "/v1/change-setting", requests.ChangeSettingRequest,
    replies.SettingChange, "Tests a setting's new value, and starts the sync that stores it.", internal=True)
FOLDER = Route("folder", "POST", "/v1/folder", requests.FolderRequest, replies.Folder,
    "Lists a folder of this computer, since a browser tells a page no paths.", internal=True)
PROBLEMS = Route("problems", "GET", "/v1/problems", requests.Nothing, replies.Problems,
    "Lists what indexing could not read, or skipped or repaired, with what to do.", internal=True)
MAP = Route("map", "POST", "/v1/map", requests.MapRequest, replies.PaperMap,
    "Lays out a search's matches, or all that pass its filter, in named clusters.", internal=True)
# fmt: on

ROUTES: dict[str, Route[Any, Any]] = {one.name: one for one in list(globals().values()) if isinstance(one, Route)}
