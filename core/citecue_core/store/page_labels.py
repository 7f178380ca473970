"""Reads back the numbers that a file's pages are printed with."""

import json

# This selects them for a row of `documents`. A highlight has those of the file that it is in.
PAGE_LABELS = """(
    SELECT json_extract(file.written_abstract, '$.labels') FROM documents AS file
    WHERE file.item = documents.item AND file.stamp != ''
        AND (file.id = documents.id OR file.attachment != '' AND file.attachment = documents.attachment)
)"""


def stored_page_labels(stored: str | None) -> list[str]:
    return list(json.loads(stored or "[]"))
