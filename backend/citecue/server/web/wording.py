"""Rewords the advice that names a command's option, for a page whose user may have no terminal."""

import re

_ON_THE_PAGE = {
    ', or "" for none': ", or none",
    '--manuscripts "" forgets it': "choosing no folder in Settings forgets it",
    ' "" turns them off.': "",
    "you give --leave-out without it": "you untick it in Settings",
    "if you give --judge on, or a folder with a copy": "if you save it again in Settings",
    "`citecue index --judge on` fetches it": "Turn it on in Settings",
    "give its folder to --encoder": "choose its folder",
    ", zotero:local or zotero:web": " or one of the other ways to Zotero",
}
_GIVE = re.compile(r"\b([Gg])ive --(?:library|manuscripts|encoder|coresc|judge) ")


def without_options(text: str) -> str:
    for in_terminal, on_page in _ON_THE_PAGE.items():
        text = text.replace(in_terminal, on_page)
    return _GIVE.sub(lambda found: "Choose " if found[1] == "G" else "choose ", text)
