import { acceptInvitation } from "./api.js";
import { byId } from "./dom.js";
import { refreshFill, setUpFill } from "./fill.js";
import { followLibrary } from "./library.js";
import { refreshPad, setUpPad } from "./pad.js";
import { setUpPaper } from "./paper.js";
import { refreshSearch, setUpSearch } from "./search.js";
import { refreshUnfiled } from "./unfiled.js";

/** Each view, with what has the focus when it opens. */
const VIEWS = { write: "draft", search: "query", fill: "choose", unfiled: "unfiled-summary" };

function refresh() {
  refreshPad();
  refreshSearch();
  refreshFill();
  refreshUnfiled();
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

setUpPad();
setUpSearch();
setUpFill();
setUpPaper(refresh);
addEventListener("hashchange", showView);
await showView();
followLibrary(refresh);
