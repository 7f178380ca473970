"""The plugins that come with the package, ready built, so that installing CiteCue needs no Node.js."""

from pathlib import Path

ZOTERO_PLUGIN = Path(__file__).parent / "citecue-zotero.xpi"
