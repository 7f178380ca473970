// Starts the page.

import "./styles/index.css";
import { followLibrary } from "./header";
import { markView, setUpViews } from "./navigation";
import { isDraftFile, openFile } from "./pad/drafts";
import { openLastDraft } from "./pad/saving";
import { currentPlace, refreshView, startRouter } from "./router";
import { acceptInvitation } from "./server";
import { acceptDrops } from "./ui/files";
import { setUpPaper, showPaper } from "./ui/paper";
import { VIEWS } from "./views";
import { fillFile } from "./views/fill";
import { refreshGuesses } from "./views/guesses";

function refresh() {
  refreshView();
  refreshGuesses(); // Its link comes and goes, whichever view is open.
}

setUpViews(VIEWS);
setUpPaper(refresh);
acceptDrops((file, transfer) => {
  const onDrop = VIEWS.find(({ name }) => name === currentPlace().view)?.onDrop;
  return onDrop ? onDrop(transfer) : isDraftFile(file) ? openFile(file) : fillFile(file);
});
await acceptInvitation();
await openLastDraft();
startRouter({ views: VIEWS, onView: markView, onPaper: showPaper });
followLibrary(refresh, openLastDraft);
