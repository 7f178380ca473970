"""Word and OpenDocument files, and the Zotero citations that live in them."""
