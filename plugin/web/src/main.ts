// Starts the page, and switches between its views.

import { followLibrary } from "./header";
import { isDraftFile, openFile, setUpDrafts } from "./pad/drafts";
import { setUpEditor } from "./pad/editor";
import { openLastDraft, setUpSaving } from "./pad/saving";
import { followCursor, refreshSuggestions, setUpSuggestions } from "./pad/suggestions";
import { acceptInvitation } from "./server";
import { byId } from "./ui/dom";
import { acceptDrops } from "./ui/files";
import { setUpPaper } from "./ui/paper";
import { refreshDuplicates, setUpDuplicates } from "./views/duplicates";
import { fillFile, refreshFill, setUpFill } from "./views/fill";
import { refreshGuesses } from "./views/guesses";
import { refreshMissing } from "./views/missing";
import { refreshSearch, setUpSearch } from "./views/search";
import { refreshUnfiled } from "./views/unfiled";

/** This gives, for each view, the id of the element that has the focus when it opens. */
const VIEWS = {
  write: "draft",
  search: "query",
  fill: "choose",
  missing: "missing-summary",
  unfiled: "unfiled-summary",
  duplicates: "join-query",
  guesses: "guesses-summary",
};

function refresh() {
  followCursor();
  refreshSuggestions();
  refreshSearch();
  refreshFill();
  refreshMissing();
  refreshUnfiled();
  refreshDuplicates();
  refreshGuesses();
}

async function showView() {
  await acceptInvitation();
  const [view, focus] = Object.entries(VIEWS).find(([name]) => location.hash === `#${name}`) ?? ["write", VIEWS.write];
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.getAttribute("href")?.slice(1) ?? "";
    byId(name, HTMLElement).hidden = name !== view;
    link.ariaCurrent = name === view ? "page" : null;
  }
  byId(focus, HTMLElement).focus();
  refresh();
}

setUpEditor();
setUpSuggestions();
setUpSaving(followCursor);
setUpDrafts();
setUpSearch();
setUpFill();
setUpDuplicates();
setUpPaper(refresh);
acceptDrops((file) => (isDraftFile(file) ? openFile(file) : fillFile(file)));
addEventListener("hashchange", showView);
await acceptInvitation();
await openLastDraft();
await showView();
followLibrary(refresh, openLastDraft);
